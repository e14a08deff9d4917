#include "translate/pipeline.h"

#include <optional>

#include "base/parallel.h"
#include "base/text.h"
#include "dex/descriptor.h"
#include "translate/emit/class_writer.h"
#include "translate/files/jar_writer.h"
#include "translate/passes/edges.h"
#include "translate/passes/linkage.h"
#include "translate/passes/probes.h"
#include "translate/passes/static_values.h"
#include "translate/passes/statics.h"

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

ClassProbes add_class_probes(ClassForm& form, std::uint32_t next_number) {
  ClassProbes probes;
  for (MethodForm& method : form.methods) {
    probes.push_back(method.code ? add_probes(*method.code, next_number) : std::vector<Probe>{});
    next_number += static_cast<std::uint32_t>(probes.back().size());
  }
  return probes;
}

// Probes come first, so that they describe the app's own code.
void run_passes(ClassForm& form, std::uint32_t first_probe, const dex::Hierarchy& hierarchy,
                const Redirects& redirects) {
  add_class_probes(form, first_probe);
  for (MethodForm& method : form.methods) {
    if (!method.code) continue;
    add_loop_ticks(*method.code);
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

// Numbers the probes in a round of its own, so that no class has to wait for the one before it.
// Returns the number of each class's first.
std::vector<std::uint32_t> plan_probes(const dex::Hierarchy& hierarchy, ProbeTableWriter& table) {
  const std::vector<dex::ClassDef>& classes = hierarchy.app_classes();
  std::vector<ClassProbes> probes(classes.size());
  for_each_index(classes.size(), [&](std::size_t i) {
    ClassForm form = read_form(classes[i], hierarchy);
    probes[i] = add_class_probes(form, 0);
  });

  std::vector<std::uint32_t> first_numbers;
  for (std::size_t i = 0; i < classes.size(); ++i) {
    first_numbers.push_back(table.probe_count());
    table.add_class(dex::java_name(classes[i].type), dex::to_utf8(classes[i].source_file));
    for (std::size_t method = 0; method < probes[i].size(); ++method) {
      const dex::MemberRef& ref = classes[i].methods[method].ref;
      if (probes[i][method].empty()) continue;
      table.add_method(dex::to_utf8(ref.name), dex::to_utf8(ref.descriptor), probes[i][method]);
    }
  }
  return first_numbers;
}

}  // namespace

TranslatedFiles translate_classes(const dex::Hierarchy& hierarchy, const Redirects& redirects,
                                  bool repeatable_statics) {
  const std::vector<dex::ClassDef>& classes = hierarchy.app_classes();
  ProbeTableWriter table;
  const std::vector<std::uint32_t> first_probes = plan_probes(hierarchy, table);

  const Nesting nesting(hierarchy);
  std::optional<RepeatableStatics> statics;
  if (repeatable_statics) statics.emplace(hierarchy);
  std::vector<TranslatedClass> translated(classes.size());
  for_each_index(classes.size(), [&](std::size_t i) {
    ClassForm form = read_form(classes[i], hierarchy);
    run_passes(form, first_probes[i], hierarchy, redirects);
    if (statics) statics->apply(form);
    translated[i] = write_or_explain(form, hierarchy, nesting);
  });

  TranslatedFiles files{.probe_table = table.bytes()};
  JarWriter jar;
  for (std::size_t i = 0; i < classes.size(); ++i) {
    const TranslatedClass each = std::move(translated[i]);
    if (!each.bytes.empty()) {
      jar.add(dex::to_utf8(dex::internal_name(classes[i].type)) + ".class", each.bytes);
    }
    files.failures.insert(files.failures.end(), each.failures.begin(), each.failures.end());
  }
  if (statics) jar.add(RepeatableStatics::table_name, statics->table());
  files.jar = std::move(jar).finish();
  return files;
}

}  // namespace capuchin::translate
