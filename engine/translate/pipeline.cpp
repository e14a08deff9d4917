#include "translate/pipeline.h"

#include <future>
#include <map>
#include <mutex>
#include <optional>

#include "base/parallel.h"
#include "base/text.h"
#include "dex/descriptor.h"
#include "dex/source_map.h"
#include "model/code/app_code.h"
#include "translate/emit/class_writer.h"
#include "translate/passes/allocations.h"
#include "translate/passes/comparisons.h"
#include "translate/passes/edges.h"
#include "translate/passes/linkage.h"
#include "translate/passes/parsers.h"
#include "translate/passes/probes.h"
#include "translate/passes/static_values.h"
#include "translate/passes/statics.h"
#include "translate/turns.h"

namespace capuchin::translate {
namespace {

struct TranslatedClass {
  std::string bytes;  // Empty when it failed.
  std::vector<std::string> failures;
};

// Those of each method; none for a method without code.
using ClassProbes = std::vector<std::vector<Probe>>;

template <typename Step>
void attempt(MethodForm& method, Step step) {
  try {
    step();
  } catch (const dex::InvalidCode& error) {
    method.code.reset();
    method.failure = error.what();
  }
}

ClassForm read_form(const dex::ClassDef& definition, const dex::Hierarchy& hierarchy) {
  ClassForm form{.definition = definition, .interfaces = definition.interfaces};
  for (const dex::FieldDef& field : definition.fields) form.field_flags.push_back(field.access);
  form.methods.reserve(definition.methods.size());
  for (const dex::MethodDef& each : definition.methods) {
    MethodForm& method = form.methods.emplace_back(MethodForm{.definition = each});
    if (each.code_offset == 0) continue;
    attempt(method, [&] {
      method.code = dex::read_code(*definition.file, each, hierarchy);
      separate_outcomes(*method.code);
    });
  }
  return form;
}

ClassProbes probes_of(const ClassForm& form) {
  ClassProbes probes;
  probes.reserve(form.methods.size());
  for (const MethodForm& method : form.methods) {
    probes.push_back(method.code ? describe_probes(*method.code) : std::vector<Probe>{});
  }
  return probes;
}

void list_probes(const dex::ClassDef& definition, const ClassProbes& probes,
                 std::string_view source_map, ProbeTableWriter& table) {
  constexpr std::uint32_t bridge_flag = 0x40;
  table.add_class(dex::java_name(definition.type), dex::to_utf8(definition.source_file),
                  source_map);
  for (std::size_t i = 0; i < probes.size(); ++i) {
    const dex::MemberRef& ref = definition.methods[i].ref;
    if (probes[i].empty()) continue;
    table.add_method(dex::to_utf8(ref.name), dex::to_utf8(ref.descriptor),
                     (definition.methods[i].access & bridge_flag) != 0, probes[i]);
  }
}

// Probes come first, so that they describe the app's own code.
void run_passes(ClassForm& form, std::uint32_t next_probe, const dex::Hierarchy& hierarchy,
                const Redirects& redirects) {
  const bool may_judge_input = !is_library_class(dex::java_name(form.definition.type));
  const bool may_parse = !form.definition.type.starts_with("Landroid");
  for (MethodForm& method : form.methods) {
    if (!method.code) continue;
    next_probe = add_probes(*method.code, next_probe);
    add_loop_ticks(*method.code);
    if (may_parse) add_parser_probes(*method.code, method.definition, hierarchy);
    if (may_judge_input) add_comparison_probes(*method.code);
    add_allocation_checks(*method.code);
    add_implied_casts(*method.code);
    redirects.apply(*method.code, hierarchy);
    mend_linkage(*method.code, form.definition, hierarchy, form.interfaces);
  }
  if (const auto fields = fields_set_by_code(form.definition); !fields.empty()) {
    MethodForm& initialiser = initialiser_of(form);
    if (initialiser.code) {
      attempt(initialiser, [&] { set_initial_values(*initialiser.code, fields); });
    }
  }
}

TranslatedClass write_or_explain(ClassForm& form, const dex::Hierarchy& hierarchy,
                                 const Nesting& nesting) {
  TranslatedClass result;
  const auto note = [&](std::string_view member, std::string_view reason) {
    result.failures.push_back(
        printable(fmt::format("{}{}: {}", dex::java_name(form.definition.type), member, reason)));
  };
  try {
    result.bytes = write_class(form, hierarchy, nesting);
  } catch (const DoesNotFit& error) {
    note("", error.what());
    return result;
  }
  for (const MethodForm& method : form.methods) {
    const dex::MemberRef& ref = method.definition.ref;
    if (method.failure.empty()) continue;
    note(dex::to_utf8(fmt::format(".{}{}", ref.name, ref.descriptor)), method.failure);
  }
  return result;
}

// Takes classes as they are finished, and passes them on in the order of their indices.
class Collector {
 public:
  Collector(const std::vector<dex::ClassDef>& classes, ZipWriter& jar)
      : classes_(classes), jar_(jar) {}

  void add(std::size_t index, TranslatedClass translated) {
    const std::scoped_lock lock(mutex_);
    early_.emplace(index, std::move(translated));
    while (const auto next = early_.extract(passed_on_)) {
      const TranslatedClass& each = next.mapped();
      const std::string_view type = classes_[passed_on_++].type;
      if (!each.bytes.empty()) {
        jar_.add(dex::to_utf8(dex::internal_name(type)) + ".class", each.bytes);
      }
      failures_.insert(failures_.end(), each.failures.begin(), each.failures.end());
    }
  }

  const std::vector<std::string>& failures() const { return failures_; }

 private:
  const std::vector<dex::ClassDef>& classes_;
  ZipWriter& jar_;
  std::mutex mutex_;
  std::map<std::size_t, TranslatedClass> early_;
  std::size_t passed_on_ = 0;
  std::vector<std::string> failures_;
};

}  // namespace

TranslatedFiles translate_classes(const dex::Hierarchy& hierarchy, const Redirects& redirects,
                                  bool repeatable_statics, ZipWriter& jar) {
  const std::vector<dex::ClassDef>& classes = hierarchy.app_classes();
  ProbeTableWriter table;
  Turns numbering;
  std::future<Nesting> read_nesting =
      std::async(std::launch::async, [&] { return Nesting(hierarchy); });
  std::optional<RepeatableStatics> statics;
  if (repeatable_statics) statics.emplace(hierarchy);
  const Nesting nesting = read_nesting.get();
  Collector collector(classes, jar);
  for_each_index(classes.size(), [&](std::size_t i) {
    Turns::Turn turn(numbering, i);
    ClassForm form = read_form(classes[i], hierarchy);
    const ClassProbes probes = probes_of(form);
    const std::string source_map = dex::source_map_text(classes[i]);
    std::uint32_t first_probe = 0;
    turn.take([&] {
      first_probe = table.probe_count();
      list_probes(classes[i], probes, source_map, table);
    });
    run_passes(form, first_probe, hierarchy, redirects);
    if (statics) statics->apply(form);
    collector.add(i, write_or_explain(form, hierarchy, nesting));
  });

  if (statics) jar.add(RepeatableStatics::table_name, statics->table());
  return {.probe_table = table.bytes(), .failures = collector.failures()};
}

}  // namespace capuchin::translate
