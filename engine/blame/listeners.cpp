#include "blame/listeners.h"

#include <algorithm>
#include <deque>
#include <set>

#include "blame/criteria.h"
#include "blame/merged_classes.h"
#include "dex/access.h"
#include "dex/descriptor.h"

namespace capuchin::blame {
namespace {

using Handlers = std::map<std::string, const Gap*, std::less<>>;

constexpr std::size_t max_methods = 8;
constexpr std::size_t max_targets = 2;
constexpr std::size_t max_depth = 8;
constexpr std::size_t max_holders = 500;
// The body of a lambda is a static method, which the callback calls, at times through a bridge.
constexpr int max_forwards = 3;

bool is_static(Method method) { return (method->access & dex::access::is_static) != 0; }

bool is_constructor_call(const dex::Instruction& call) {
  return call.op == dex::Op::invoke_direct && call.member.name == "<init>";
}

// What an instruction gives, or else a parameter.
struct Value {
  const Body* body = nullptr;
  std::optional<Site> definition;
  std::size_t parameter = 0;

  auto operator<=>(const Value&) const = default;
};

std::vector<Value> values_of(const Site& use, std::size_t operand) {
  const Definitions definitions = definitions_of(use, operand);
  std::vector<Value> values;
  for (const Site& site : definitions.sites) values.push_back({use.body, site});
  for (const std::size_t index : definitions.parameters)
    values.push_back({use.body, std::nullopt, index});
  return values;
}

struct Use {
  Site site;
  std::size_t operand = 0;

  bool is_argument() const {
    return dex::is_invoke(site->op) && (operand > 0 || !site->has_receiver());
  }
  bool is_stored() const {
    return (site->op == dex::Op::instance_put || site->op == dex::Op::static_put) &&
           operand + 1 == site->operands.size();
  }
  // Of an argument, or of the field.
  std::string_view declared_type() const {
    if (is_stored()) return site->member.descriptor;
    const dex::Prototype prototype(site->member.descriptor);
    const std::size_t index = operand - (site->has_receiver() ? 1 : 0);
    return index < prototype.parameters.size() ? prototype.parameters[index] : "";
  }
};

// Follows a listener into the objects that hold it, until one of those is sent to a Handler.
class Search {
 public:
  Search(Execution& execution, const Handlers& handlers, Method callback)
      : execution_(execution),
        program_(execution.program()),
        handlers_(handlers),
        callback_(callback),
        owner_(*program_.hierarchy().app_class(callback->ref.owner)) {}

  // In a merged class, some of the objects may be of a variant that lacks the callback. So it
  // counts only if all that were given away as listeners wait for a gap.
  const Gap* run(const Site& site) {
    std::vector<std::vector<Use>> objects{own_registrations()};
    for (const Site& allocation : allocations_for(site))
      objects.push_back(registrations_of({allocation.body, allocation}));
    const Gap* gap = nullptr;
    for (const std::vector<Use>& registrations : objects) {
      if (registrations.empty()) continue;
      gap = gap_after(registrations);
      if (gap == nullptr) break;
    }
    return gap;
  }

 private:
  struct Holder {
    Value value;
    CallStack callers;
    // The listener was put into it, so whatever it was taken from holds the listener too.
    bool is_filled = false;
  };

  const Gap* gap_after(const std::vector<Use>& registrations) {
    gap_ = nullptr;
    holders_.clear();
    seen_.clear();
    for (const Use& use : registrations) follow(use, {});
    for (std::size_t next = 0; gap_ == nullptr && next < std::min(holders_.size(), max_holders);
         ++next) {
      const Holder& holder = holders_[next];
      if (holder.is_filled) fill_source(holder);
      // What else a method does with the object that keeps a listener is of no concern to that.
      if (holder.is_filled && !holder.value.definition) continue;
      for (const Use& use : uses_of(holder.value)) follow(use, holder.callers);
    }
    return gap_;
  }

  // Those that ran, in calls and in accesses to fields.
  const std::vector<Use>& uses_of(const Value& value) {
    if (indexed_.insert(value.body).second) {
      const auto may_pass_on = [](const dex::Instruction& each) {
        return !each.member.name.empty();
      };
      for (const Site& site : sites_in(*value.body, may_pass_on)) {
        for (std::size_t i = 0; i < site->operands.size() && execution_.ran(site); ++i) {
          for (const Value& used : values_of(site, i)) uses_[used].push_back({site, i});
        }
      }
    }
    return uses_[value];
  }

  // A maker may lie in a constructor that serves a single variant.
  void add_objects_of(const Site& maker, Sites& objects) {
    const Method method = maker.body->method;
    const Definitions definitions = definitions_of(maker, 0);
    std::ranges::copy(definitions.sites, std::back_inserter(objects));
    if (definitions.parameters.empty() || method->ref.name != "<init>") return;
    for (const Method caller : program_.callers_of(method)) {
      for (const Site& call : program_.calls_in(caller, method))
        std::ranges::copy(definitions_of(call, 0).sites, std::back_inserter(objects));
    }
  }

  Sites allocations_for(const Site& site) {
    Sites found;
    if (const std::optional<Sites> makers = makers_for(site, program_)) {
      for (const Site& maker : *makers) add_objects_of(maker, found);
      return found;
    }
    for (const Method maker : program_.makers_of(owner_.type)) {
      if (execution_.entered(maker))
        std::ranges::copy(program_.allocations_in(maker, owner_.type), std::back_inserter(found));
    }
    return found;
  }

  bool is_type_of_listener(std::string_view type) const {
    const dex::MemberRef& ref = callback_->ref;
    return type != owner_.type &&
           program_.hierarchy().resolve({type, ref.name, ref.descriptor}).has_value();
  }

  // A listener may capture any object, so one that the app has used otherwise is not taken for one.
  bool has_other_uses() {
    return !is_merged(owner_) && std::ranges::any_of(owner_.methods, [&](const auto& method) {
      return !is_static(&method) && method.ref.name != "<init>" &&
             method.ref.name != callback_->ref.name && execution_.entered(&method);
    });
  }

  bool is_registration(const Use& use) {
    if (!use.is_argument() && !use.is_stored()) return false;
    const std::string_view type = use.declared_type();
    if (passes_as_listener(use) && !is_constructor_call(*use.site)) return true;
    // R8 widens a type where it merges classes, and narrows one that has a single subclass.
    const bool is_own_lambda =
        type == owner_.type && (owner_.access & dex::access::is_synthetic) != 0;
    return (is_type_of_listener(type) || type == dex::object_type || is_own_lambda) &&
           !has_other_uses();
  }

  bool passes_as_listener(const Use& use) const {
    return use.is_argument() && is_type_of_listener(use.declared_type());
  }

  std::vector<Use> registrations_of(const Value& made) {
    std::vector<Use> found;
    for (const Use& use : uses_of(made)) {
      if (is_registration(use)) found.push_back(use);
      if (!use.is_stored()) continue;
      for (const Site& read : reads_of(use.site)) {
        std::ranges::copy_if(
            uses_of({read.body, read}), std::back_inserter(found),
            [&](const Use& later) { return passes_as_listener(later) && is_registration(later); });
      }
    }
    return found;
  }

  Sites reads_of(const Site& write) {
    const dex::FieldDef* field = program_.field_of(write->member);
    if (field == nullptr) return {};
    std::vector<Method> readers = program_.readers_of(*field);
    std::erase_if(readers, [&](Method each) { return !execution_.entered(each); });
    Sites reads;
    if (readers.size() > max_methods) return reads;
    for (const Method reader : readers)
      std::ranges::copy(program_.reads_in(reader, *field), std::back_inserter(reads));
    return reads;
  }

  // As of an activity that is its own listener.
  std::vector<Use> own_registrations() {
    std::vector<Use> found;
    if (is_merged(owner_)) return found;
    for (const dex::MethodDef& method : owner_.methods) {
      if (is_static(&method) || !execution_.entered(&method)) continue;
      std::ranges::copy_if(uses_of({program_.body_of(&method)}), std::back_inserter(found),
                           [&](const Use& use) { return passes_as_listener(use); });
    }
    return found;
  }

  void add(const Value& value, CallStack callers, bool is_filled) {
    const Site caller = callers.empty() ? Site() : callers.back();
    if (callers.size() <= max_depth && seen_.emplace(value, caller, is_filled).second)
      holders_.push_back({value, std::move(callers), is_filled});
  }

  void add_result(const Site& site, const CallStack& callers) {
    if (site->result && dex::result_type(site->member.descriptor).starts_with('L'))
      add({site.body, site}, callers, false);
  }

  // A parameter may be anything, such as the activity, which holds all.
  void fill_object_of(const Site& site, const CallStack& callers) {
    for (const Value& object : values_of(site, 0)) {
      if (object.definition) add(object, callers, true);
    }
  }

  // The methods of a call, unless it belongs to a framework that may run anything.
  std::vector<Method> targets_of(const Site& call) {
    std::vector<Method> targets = execution_.entered_targets(call);
    if (targets.size() > max_targets) targets.clear();
    return targets;
  }

  static CallStack deeper(CallStack callers, const Site& call) {
    callers.push_back(call);
    return callers;
  }

  void follow(const Use& use, const CallStack& callers) {
    const Site& site = use.site;
    if (site->op == dex::Op::instance_put && use.is_stored()) fill_object_of(site, callers);
    if (site->op == dex::Op::instance_get) add_result(site, callers);
    if (!dex::is_invoke(site->op)) return;
    const bool is_apps = program_.method_of(site->member) != nullptr;
    if (!is_apps && use.is_argument()) check_message(site);
    if (!is_apps && !is_container(site->member.owner)) return;
    add_result(site, callers);
    if (!use.is_argument()) return;
    if (site->has_receiver()) fill_object_of(site, callers);
    if (!is_apps) return;
    for (const Method target : targets_of(site))
      add({program_.body_of(target), std::nullopt, use.operand}, deeper(callers, site), false);
  }

  void fill_source(const Holder& holder) {
    const CallStack& callers = holder.callers;
    const auto fill = [&](const Site& use, std::size_t operand, const CallStack& stack) {
      for (const Value& value : values_of(use, operand)) {
        if (value.definition || !stack.empty()) add(value, stack, true);
      }
    };
    if (!holder.value.definition) {
      fill(callers.back(), holder.value.parameter, {callers.begin(), callers.end() - 1});
      return;
    }
    const Site& source = *holder.value.definition;
    if (source->op == dex::Op::instance_get) fill(source, 0, callers);
    if (!dex::is_invoke(source->op) || program_.method_of(source->member) == nullptr) return;
    for (const Method target : targets_of(source)) {
      for (const Site& end : returns_in(*program_.body_of(target))) {
        if (execution_.ran(end)) fill(end, 0, deeper(callers, source));
      }
    }
  }

  // The class with `handleMessage` is the Handler, or keeps in a field the one that calls it back.
  void check_message(const Site& call) {
    if (!call->has_receiver() ||
        !program_.hierarchy().is_subtype(call->member.owner, "Landroid/os/Handler;"))
      return;
    for (const Site& read : definitions_of(call, 0).sites) {
      if (read->op != dex::Op::instance_get && read->op != dex::Op::static_get) continue;
      for (const std::string_view type : {read->member.owner, read->member.descriptor}) {
        if (const auto found = handlers_.find(type); found != handlers_.end()) gap_ = found->second;
      }
    }
  }

  Execution& execution_;
  Program& program_;
  const Handlers& handlers_;
  Method callback_;
  const dex::ClassDef& owner_;
  std::set<const Body*> indexed_;
  std::map<Value, std::vector<Use>> uses_;
  std::deque<Holder> holders_;
  std::set<std::tuple<Value, Site, bool>> seen_;
  const Gap* gap_ = nullptr;
};

}  // namespace

Listeners::Listeners(Execution& execution) : execution_(execution), program_(execution.program()) {
  for (const Gap& gap : execution.gaps()) {
    const auto frame = std::ranges::adjacent_find(gap.frames, [](auto& callee, auto& caller) {
      return callee.in_apk && caller.class_name == "android.os.Handler" &&
             callee.method == "handleMessage";
    });
    if (gap.is_missing_part && frame != gap.frames.end())
      handlers_.emplace(dex::descriptor_of(frame->class_name), &gap);
  }
}

const Gap* Listeners::gap_behind(const Site& site) {
  const Method method = site.body->method;
  if (handlers_.empty() || is_static(method) || method->ref.name == "<init>" ||
      program_.overrides_platform(method))
    return nullptr;
  const auto [entry, is_new] = known_.try_emplace({site.body, site.block});
  if (is_new) entry->second = Search(execution_, handlers_, method).run(site);
  return entry->second;
}

const Gap* Listeners::gap_behind_argument(const Site& use, std::size_t operand) {
  Use passed{use, operand};
  for (int i = 0; i < max_forwards && !handlers_.empty(); ++i) {
    const Method method = passed.site.body->method;
    const Definitions definitions = definitions_of(passed.site, passed.operand);
    if (definitions.parameters.size() != 1) break;
    const std::size_t index = definitions.parameters.front();
    if (index == 0 && !is_static(method)) break;
    if (const Gap* gap = gap_behind(passed.site)) return gap;
    const std::vector<Method> callers = program_.callers_of(method);
    const Sites calls = callers.size() == 1 ? program_.calls_in(callers.front(), method) : Sites();
    if (calls.size() != 1) break;
    passed = {calls.front(), index};
  }
  return nullptr;
}

}  // namespace capuchin::blame
