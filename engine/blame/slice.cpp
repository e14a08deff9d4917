#include "blame/slice.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <deque>
#include <set>

#include "blame/listeners.h"
#include "blame/merged_classes.h"
#include "dex/access.h"
#include "dex/descriptor.h"

namespace capuchin::blame {
namespace {

constexpr std::size_t max_alternatives = 8;
constexpr std::size_t max_questions = 20'000;
// A marker waits for its map, which waits for its view, which waits for Play services.
constexpr int max_unset_fields = 4;

struct Question {
  enum class Kind : std::uint8_t { value, skipped };

  Kind kind = Kind::value;
  Criterion about;  // of a skipped site, only `use`, `callers` and `is_remote` are read
  int unset_fields = 0;
  const Question* asker = nullptr;
};

// One of the places that may have given a value: an operand that is stored, passed or returned.
struct Source {
  Site use;
  std::size_t operand = 0;
};

bool is_constructor(Method method) { return method->ref.name == "<init>"; }

bool is_constant(const dex::Instruction& definition, Aspect aspect) {
  return definition.op == dex::Op::constant || definition.op == dex::Op::const_string ||
         (aspect == Aspect::type && definition.op == dex::Op::new_instance);
}

bool is_store(const dex::Instruction& instruction) {
  constexpr auto verbs = std::to_array<std::string_view>({"add", "put", "set", "offer", "push"});
  return instruction.op == dex::Op::array_put ||
         (instruction.has_receiver() && instruction.operands.size() > 1 &&
          is_container(instruction.member.owner) && std::ranges::any_of(verbs, [&](auto verb) {
            return instruction.member.name.starts_with(verb);
          }));
}

// What the method puts into the container that `definition` gives it.
std::vector<Source> stores_into(const Site& definition) {
  std::vector<Source> stores;
  for (const Site& store : sites_in(*definition.body, is_store)) {
    if (std::ranges::count(definitions_of(store, 0).sites, definition) > 0)
      stores.push_back({store, store->operands.size() - 1});
  }
  return stores;
}

class Slicer {
 public:
  Slicer(Execution& execution, bool is_null)
      : execution_(execution),
        program_(execution.program()),
        listeners_(execution),
        is_null_(is_null) {}

  std::optional<Cause> search(const std::vector<Criterion>& criteria) {
    for (const Criterion& criterion : criteria) ask({.about = criterion});
    for (std::size_t next = 0; next < std::min(questions_.size(), max_questions); ++next) {
      now_ = &questions_[next];
      if (now_->kind == Question::Kind::value) {
        explain_value(now_->about);
      } else {
        explain_skipping(now_->about.use);
      }
      if (gap_ != nullptr) return Cause{gap_->what, trail()};
    }
    return std::nullopt;
  }

 private:
  void ask(Question question) {
    const Criterion& about = question.about;
    const Site caller = about.callers.empty() ? Site() : about.callers.back();
    if (asked_
            .emplace(question.kind, about.use, about.operand, about.aspect, about.is_remote, caller)
            .second)
      questions_.push_back(std::move(question));
  }

  void ask_value(const Source& source, CallStack callers, Aspect aspect) {
    ask({Question::Kind::value,
         {source.use, source.operand, std::move(callers), aspect, now_->about.is_remote},
         now_->unset_fields,
         now_});
  }

  void ask_operands(const Site& use) {
    for (std::size_t i = 0; i < use->operands.size(); ++i)
      ask_value({use, i}, now_->about.callers, Aspect::value);
  }

  void ask_skipping(const Site& site, CallStack callers = {}, int unset_fields = 0) {
    if (execution_.ran(site)) return;
    ask({Question::Kind::skipped,
         {.use = site, .callers = std::move(callers), .is_remote = now_->about.is_remote},
         now_->unset_fields + unset_fields,
         now_});
  }

  bool may_ask_what_is_unset() const {
    return !now_->about.is_remote && now_->unset_fields < max_unset_fields;
  }

  void conclude(const Gap* gap) {
    if (gap != nullptr && gap_ == nullptr && (gap->is_missing_part || !now_->about.is_remote))
      gap_ = gap;
  }

  Definitions definitions_that_ran(const Site& use, std::size_t operand) {
    Definitions found = definitions_of(
        use, operand, [&](dex::BlockId block) { return execution_.entered(*use.body, block); });
    std::erase_if(found.sites, [&](const Site& site) { return !execution_.ran(site); });
    return found;
  }

  bool are_constants(const Definitions& definitions) const {
    return definitions.parameters.empty() &&
           std::ranges::all_of(definitions.sites, [&](const Site& site) {
             return is_constant(*site, now_->about.aspect);
           });
  }

  // Follows the sources that ran, and returns whether they gave nothing but constants.
  bool follow(std::vector<Source> sources, const CallStack& callers, Aspect aspect) {
    std::erase_if(sources, [&](const Source& each) { return !execution_.ran(each.use); });
    if (sources.size() > max_alternatives) return false;
    for (const Source& each : sources) ask_value(each, callers, aspect);
    return std::ranges::all_of(sources, [&](const Source& each) {
      return are_constants(definitions_that_ran(each.use, each.operand));
    });
  }

  // The same among methods, of which there may be too many to read.
  void follow_among(std::vector<Method> methods,
                    const std::function<std::vector<Source>(Method)>& sources_in, Aspect aspect,
                    bool is_field) {
    const bool are_few = methods.size() <= max_alternatives;
    if (!are_few) std::erase_if(methods, [&](Method each) { return !execution_.entered(each); });
    if (methods.size() > max_alternatives) return;
    std::vector<Source> sources;
    for (const Method each : methods)
      std::ranges::copy(sources_in(each), std::back_inserter(sources));
    if (!follow(sources, {}, aspect) || !are_few || !may_ask_what_is_unset()) return;
    for (const Source& each : sources) {
      // The object is there, so another constructor is of no concern.
      const Method method = each.use.body->method;
      if (is_field && is_constructor(method) && !execution_.entered(method)) continue;
      if (constant_of(each.use, each.operand) != 0) ask_skipping(each.use, {}, 1);
    }
  }

  void explain_value(const Criterion& value) {
    conclude(listeners_.gap_behind_argument(value.use, value.operand));
    const Definitions definitions = definitions_that_ran(value.use, value.operand);
    for (const std::string_view type : definitions.cast_to) explain_by_type(type);
    for (const std::size_t parameter : definitions.parameters) explain_parameter(parameter);
    for (const Site& definition : definitions.sites) explain_result(definition);
    if (!are_constants(definitions)) return;
    for (const Site& other : definitions_of(value.use, value.operand).sites)
      ask_skipping(other, value.callers);
  }

  // A cast takes a value out of a holder of anything, where only its type is left to go by.
  void explain_by_type(std::string_view type) {
    if (!may_ask_what_is_unset()) return;
    if (const dex::ClassDef* own = program_.hierarchy().app_class(type)) {
      if (!execution_.has_instance(*own)) ask_why_not_made(*own, 1);
    } else if (is_null_ && !is_container(type)) {
      for (const Gap& gap : execution_.gaps()) {
        if (dex::descriptor_of(gap.null_class) == type) conclude(&gap);
      }
    }
  }

  void explain_parameter(std::size_t index) {
    const Criterion& value = now_->about;
    const Method method = value.use.body->method;
    if (!value.callers.empty()) {
      const Site& call = value.callers.back();
      if (dex::is_invoke(call->op) && call->member.descriptor == method->ref.descriptor)
        ask_value({call, index}, {value.callers.begin(), value.callers.end() - 1}, value.aspect);
      return;
    }
    const bool is_receiver = index == 0 && (method->access & dex::access::is_static) == 0;
    if (is_receiver || program_.overrides_platform(method)) return;
    const auto arguments_in = [&](Method caller) {
      std::vector<Source> arguments;
      for (const Site& call : program_.calls_in(caller, method)) arguments.push_back({call, index});
      if (is_constructor(method))
        std::erase_if(arguments, [&](const Source& each) { return !execution_.ran(each.use); });
      return arguments;
    };
    follow_among(program_.callers_of(method), arguments_in, value.aspect, false);
  }

  void explain_result(const Site& definition) {
    using enum dex::Op;
    const Criterion& value = now_->about;
    if (value.aspect == Aspect::contents)
      follow(stores_into(definition), value.callers, Aspect::value);
    switch (definition->op) {
      case instance_get:
      case static_get:
        explain_field(definition);
        break;
      case array_get:
        ask_value({definition, 0}, value.callers, Aspect::contents);
        break;
      case instance_of:
        ask_value({definition, 0}, value.callers, Aspect::type);
        break;
      case move_exception:
        conclude(execution_.gap_caught_at(definition));
        break;
      default:
        if (dex::is_invoke(definition->op)) {
          explain_call(definition);
        } else {
          ask_operands(definition);
        }
    }
  }

  void explain_field(const Site& read) {
    const Aspect aspect = now_->about.aspect;
    const dex::FieldDef* field = program_.field_of(read->member);
    if (field == nullptr) {
      ask_operands(read);
      return;
    }
    const auto writes_in = [&](Method writer) {
      std::vector<Source> writes;
      for (const Site& write : program_.writes_in(writer, *field))
        writes.push_back({write, write->operands.size() - 1});
      return writes;
    };
    follow_among(program_.writers_of(*field), writes_in, aspect, true);
    if (aspect != Aspect::contents) return;
    const auto stores_in = [&](Method reader) {
      std::vector<Source> stores;
      for (const Site& each : program_.reads_in(reader, *field))
        std::ranges::copy(stores_into(each), std::back_inserter(stores));
      return stores;
    };
    constexpr std::size_t max_readers = 4 * max_alternatives;
    std::vector<Method> storers = program_.readers_of(*field);
    if (storers.size() > max_readers) return;
    std::erase_if(storers, [&](Method reader) { return stores_in(reader).empty(); });
    follow_among(std::move(storers), stores_in, Aspect::value, true);
  }

  void explain_call(const Site& call) {
    const Criterion& value = now_->about;
    conclude(execution_.gap_at(call, value.callers));
    if (call->has_receiver()) conclude(listeners_.gap_behind_argument(call, 0));
    if (program_.method_of(call->member) != nullptr) {
      const std::vector<Source> returns = returns_of(call);
      const CallStack callers = deeper(call);
      if (!follow(returns, callers, value.aspect)) return;
      for (const Source& each : returns) ask_skipping(each.use, callers);
    } else if (is_container(call->member.owner) && call->has_receiver()) {
      ask_value({call, 0}, value.callers, Aspect::contents);
    } else if (is_container(call->member.owner)) {
      for (std::size_t i = 0; i < call->operands.size(); ++i)
        ask_value({call, i}, value.callers, value.aspect);
    }
  }

  // Of the methods that it may have run. None if those are many.
  std::vector<Source> returns_of(const Site& call) {
    const std::vector<Method> targets = execution_.entered_targets(call);
    std::vector<Source> returns;
    if (targets.size() > max_alternatives) return returns;
    for (const Method target : targets) {
      for (const Site& end : returns_in(*program_.body_of(target))) returns.push_back({end});
    }
    return returns;
  }

  CallStack deeper(const Site& call) const {
    CallStack callers = now_->about.callers;
    callers.push_back(call);
    return callers;
  }

  void explain_skipping(const Site& site) {
    const Body& body = *site.body;
    const std::optional<Sites> makers = makers_for(site, program_);
    if (makers &&
        std::ranges::none_of(*makers, [&](const Site& each) { return execution_.ran(each); })) {
      for (const Site& maker : *makers) ask_skipping(maker);
    } else if (execution_.entered(body.method)) {
      explain_last_blocks(site, makers.has_value());
    } else {
      explain_uncalled(site);
    }
  }

  // The entered blocks from which the site was next to come have gone another way, or thrown.
  void explain_last_blocks(const Site& site, bool starts_with_variant) {
    const Body& body = *site.body;
    std::vector<bool> seen(body.code.blocks.size());
    for (std::vector<dex::BlockId> open{site.block}; !open.empty();) {
      const dex::BlockId block = open.back();
      open.pop_back();
      if (seen[block]) continue;
      seen[block] = true;
      if (!execution_.entered(body, block)) {
        std::ranges::copy(body.predecessors[block], std::back_inserter(open));
      } else if (const std::optional<Site> call = execution_.failed_call(body, block)) {
        explain_failure(*call);
      } else if (starts_with_variant && block == body.entry()) {
        explain_uncalled(site);
      } else if (const std::optional<Site> branch = branch_of(body, block)) {
        ask_operands(*branch);
      }
    }
  }

  void explain_failure(const Site& call) {
    conclude(execution_.gap_at(call, now_->about.callers));
    if (!dex::is_invoke(call->op) || program_.method_of(call->member) == nullptr) return;
    for (const Source& each : returns_of(call)) ask_skipping(each.use, deeper(call));
  }

  void explain_uncalled(const Site& site) {
    const Method method = site.body->method;
    const dex::ClassDef& owner = *program_.hierarchy().app_class(method->ref.owner);
    if ((method->access & dex::access::is_static) == 0 && !is_constructor(method)) {
      if (!execution_.has_instance(owner)) {
        ask_why_not_made(owner, 0);
        return;
      }
      conclude(gap_that_never_calls(method));
      conclude(listeners_.gap_behind(site));
      if (program_.overrides_platform(method)) {
        // Where no branch tells the variant, the object that is there may be of another.
        if (is_merged(owner) && !makers_for(site, program_)) ask_why_not_made(owner, 0);
        return;
      }
    }
    const std::vector<Method> callers = program_.callers_of(method);
    if (callers.size() > max_alternatives) return;
    for (const Method caller : callers) {
      for (const Site& call : program_.calls_in(caller, method)) ask_skipping(call);
    }
  }

  void ask_why_not_made(const dex::ClassDef& type, int unset_fields) {
    const std::vector<const dex::ClassDef*> subtypes = program_.subtypes_of(type.type);
    if (subtypes.size() > max_alternatives) return;
    for (const dex::ClassDef* each : subtypes) {
      const std::vector<Method> makers = program_.makers_of(each->type);
      if (makers.size() > max_alternatives) continue;
      for (const Method maker : makers) {
        for (const Site& site : program_.allocations_in(maker, each->type))
          ask_skipping(site, {}, unset_fields);
      }
    }
  }

  const Gap* gap_that_never_calls(Method method) const {
    const dex::Hierarchy& hierarchy = program_.hierarchy();
    const auto is_it = [&](const Gap::Callback& callback) {
      const std::string type = dex::descriptor_of(callback.class_name);
      const auto declared = hierarchy.resolve({type, method->ref.name, method->ref.descriptor});
      if (!declared || declared->member.owner == dex::object_type) return false;
      return callback.method.empty() ? hierarchy.is_subtype(method->ref.owner, type)
                                     : callback.method == method->ref.name &&
                                           declared->member.owner == method->ref.owner;
    };
    for (const Gap& gap : execution_.gaps()) {
      if (std::ranges::any_of(gap.unheard, is_it)) return &gap;
    }
    return nullptr;
  }

  std::vector<std::string> trail() const {
    std::vector<std::string> steps;
    for (const Question* each = now_; each != nullptr; each = each->asker) {
      const Site& site = each->about.use;
      const dex::MemberRef& method = site.body->method->ref;
      steps.push_back(fmt::format(
          "{} {}.{}:{}",
          each->kind == Question::Kind::value ? "a value in" : "code that did not run in",
          dex::java_name(method.owner), dex::to_utf8(method.name),
          site.body->code.has_lines ? site->line : site->address));
    }
    steps.erase(std::unique(steps.begin(), steps.end()), steps.end());
    std::ranges::reverse(steps);
    return steps;
  }

  Execution& execution_;
  Program& program_;
  Listeners listeners_;
  bool is_null_;
  std::deque<Question> questions_;  // the nearest first
  std::set<std::tuple<Question::Kind, Site, std::size_t, Aspect, bool, Site>> asked_;
  const Question* now_ = nullptr;
  const Gap* gap_ = nullptr;
};

}  // namespace

std::optional<Cause> slice(Execution& execution, const std::vector<Criterion>& criteria,
                           bool is_null) {
  return Slicer(execution, is_null).search(criteria);
}

}  // namespace capuchin::blame
