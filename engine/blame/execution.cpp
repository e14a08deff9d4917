#include "blame/execution.h"

#include <algorithm>

#include "dex/access.h"
#include "dex/descriptor.h"

namespace capuchin::blame {

Execution::Execution(Program& program, ByteView hits, std::span<const Gap> gaps,
                     std::span<const StackFrame> crash)
    : program_(program), hits_(hits), gaps_(gaps) {
  for (const Gap& gap : gaps) place(gap);
  // The crash itself is why these have not returned.
  for (const StackFrame& frame : crash) {
    for (const Site& site : sites_of(frame, nullptr)) returned_[site.body->method] = true;
  }
}

bool Execution::entered(Method method) {
  const std::optional<std::uint32_t> probe = program_.first_probe(method);
  return probe && hits_[*probe] != 0;
}

std::vector<Method> Execution::entered_targets(const Site& call) {
  std::vector<Method> targets = program_.targets_of(*call);
  std::erase_if(targets, [&](Method target) { return !entered(target); });
  return targets;
}

Sites Execution::sites_of(const StackFrame& frame, const StackFrame* callee) {
  const dex::ClassDef* owner =
      frame.in_apk ? program_.hierarchy().app_class(dex::descriptor_of(frame.class_name)) : nullptr;
  if (owner == nullptr) return {};
  Sites on_line;
  for (const dex::MethodDef& method : owner->methods) {
    if (method.ref.name != frame.method || !entered(&method)) continue;
    const Body& body = *program_.body_of(&method);
    const Sites sites = sites_in(body, [&](const dex::Instruction& each) {
      return std::cmp_equal(body.code.has_lines ? each.line : each.address, frame.line);
    });
    std::ranges::copy_if(sites, std::back_inserter(on_line),
                         [&](const Site& site) { return entered(body, site.block); });
  }
  if (callee == nullptr) return on_line;
  Sites named;
  std::ranges::copy_if(on_line, std::back_inserter(named), [&](const Site& site) {
    return dex::is_invoke(site->op) && site->member.name == callee->method;
  });
  if (!named.empty()) return named;
  // A class was being initialised, or the translator has redirected the call.
  std::erase_if(on_line, [&](const Site& site) {
    const bool calls_android = dex::is_invoke(site->op) && !program_.method_of(site->member);
    return callee->method == "<clinit>" ? !site->can_throw() : !calls_android;
  });
  return on_line;
}

// The move-exception in the same method that takes it, if that has run.
std::optional<Site> Execution::catcher_of(const Site& thrower, std::string_view exception) const {
  for (const dex::Handler& handler : thrower.body->code.handlers_of(*thrower)) {
    if (!handler.type.empty() && !program_.hierarchy().is_subtype(exception, handler.type))
      continue;
    if (!entered(*thrower.body, handler.block)) break;
    return Site{thrower.body, handler.block, 0};
  }
  return std::nullopt;
}

std::optional<Site> Execution::rethrow_of(const Site& handler) const {
  const auto is_throw = [](const dex::Instruction& each) {
    return each.op == dex::Op::throw_exception;
  };
  for (const Site& site : sites_in(*handler.body, is_throw)) {
    if (entered(*site.body, site.block) &&
        std::ranges::count(definitions_of(site, 0).sites, handler) > 0)
      return site;
  }
  return std::nullopt;
}

// Each but the last has thrown the exception again, as a `finally` does.
Sites Execution::catchers_of(const PlacedGap& placed) const {
  const std::string exception = dex::descriptor_of(placed.gap->thrown);
  Sites catchers;
  for (const Sites& calls : placed.calls) {
    for (std::optional<Site> thrower : calls) {
      while (const std::optional<Site> catcher = catcher_of(*thrower, exception)) {
        if (std::ranges::count(catchers, *catcher) > 0) break;
        catchers.push_back(*catcher);
        thrower = rethrow_of(*catcher);
        if (!thrower) return catchers;
      }
    }
  }
  return catchers;
}

const Gap* Execution::gap_caught_at(const Site& handler) const {
  const auto found = std::ranges::find_if(placed_, [&](const PlacedGap& placed) {
    return !placed.gap->thrown.empty() && std::ranges::count(catchers_of(placed), handler) > 0;
  });
  return found == placed_.end() ? nullptr : found->gap;
}

void Execution::place(const Gap& gap) {
  PlacedGap& placed = placed_.emplace_back(PlacedGap{&gap});
  const StackFrame* callee = nullptr;
  for (const StackFrame& frame : gap.frames) {
    if (frame.in_apk) placed.calls.push_back(sites_of(frame, callee));
    callee = &frame;
  }
  const std::string exception = dex::descriptor_of(gap.thrown);
  const auto catcher = std::ranges::find_if(placed.calls, [&](const Sites& calls) {
    return std::ranges::any_of(
        calls, [&](const Site& call) { return catcher_of(call, exception).has_value(); });
  });
  if (gap.thrown.empty() || catcher == placed.calls.end()) return;
  placed.reach = static_cast<std::size_t>(catcher - placed.calls.begin());
  for (std::size_t i = 0; i <= placed.reach; ++i) {
    for (const Site& call : placed.calls[i]) thrown_at_[call] |= i == placed.reach;
  }
}

const Gap* Execution::gap_at(const Site& call, const CallStack& callers) const {
  for (const PlacedGap& placed : placed_) {
    const auto is_at = [&](std::size_t frame, const Site& site) {
      return frame >= placed.calls.size() || std::ranges::count(placed.calls[frame], site) > 0;
    };
    for (std::size_t frame = 0; frame <= placed.reach && frame < placed.calls.size(); ++frame) {
      // A wrapper that serves many callers met the gap for only one of them. Further out, the
      // same calls may have met it in another event.
      if (is_at(frame, call) && (callers.empty() || is_at(frame + 1, callers.back())))
        return placed.gap;
    }
  }
  return nullptr;
}

bool Execution::has_completed(const Body& body, dex::BlockId block) const {
  return std::ranges::any_of(body.code.blocks[block].successors, [&](dex::BlockId next) {
    return body.predecessors[next].size() == 1 && entered(body, next);
  });
}

// A gap's exception that only passed through says nothing of the method's other calls.
bool Execution::has_returned(Method method) {
  constexpr int max_depth = 12;
  if (depth_ == max_depth) return true;
  const auto [entry, is_new] = returned_.try_emplace(method, true);
  if (!is_new) return entry->second;
  const Body& body = *program_.body_of(method);
  const auto is_reached = [&](const Site& end) {
    if (!entered(body, end.block)) return false;
    for (Site site{&body, end.block, 0}; site != end; ++site.index) {
      const auto thrown = thrown_at_.find(site);
      if ((thrown != thrown_at_.end() && thrown->second) || never_returned(site)) return false;
    }
    return true;
  };
  ++depth_;
  const bool returned = std::ranges::any_of(returns_in(body), is_reached);
  --depth_;
  return returned_[method] = returned;
}

bool Execution::never_returned(const Site& call) {
  if (!dex::is_invoke(call->op) || program_.method_of(call->member) == nullptr) return false;
  const std::vector<Method> targets = entered_targets(call);
  return !targets.empty() &&
         std::ranges::none_of(targets, [&](Method target) { return has_returned(target); });
}

std::optional<Site> Execution::failed_call(const Body& body, dex::BlockId block) {
  if (has_completed(body, block)) return std::nullopt;
  for (Site site{&body, block, 0}; site.index < body.code.blocks[block].instructions.size();
       ++site.index) {
    if (thrown_at_.contains(site) || never_returned(site)) return site;
  }
  return std::nullopt;
}

bool Execution::ran(const Site& site) {
  if (!entered(*site.body, site.block)) return false;
  const std::optional<Site> failed = failed_call(*site.body, site.block);
  return !failed || site.index <= failed->index;
}

// R8 may have inlined the constructors, and Android makes some objects by reflection.
bool Execution::has_instance(const dex::ClassDef& type) {
  return std::ranges::any_of(program_.subtypes_of(type.type), [&](const dex::ClassDef* each) {
    const auto has_run = [&](const dex::MethodDef& method) {
      return (method.access & dex::access::is_static) == 0 && entered(&method);
    };
    const auto has_made = [&](Method maker) {
      return entered(maker) && std::ranges::any_of(program_.allocations_in(maker, each->type),
                                                   [&](const Site& site) { return ran(site); });
    };
    return std::ranges::any_of(each->methods, has_run) ||
           std::ranges::any_of(program_.makers_of(each->type), has_made);
  });
}

}  // namespace capuchin::blame
