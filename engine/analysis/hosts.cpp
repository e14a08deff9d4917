#include "analysis/hosts.h"

#include <algorithm>

#include "analysis/workbench.h"
#include "dex/access.h"
#include "dex/descriptor.h"

namespace capuchin::analysis {

using symbolic::Method;

Hosts::Hosts(const Manifest& manifest, const symbolic::Program& program,
             const symbolic::CallGraph& graph)
    : graph_(graph) {
  for (const Component& component : manifest.components) {
    const dex::ClassDef* definition =
        program.hierarchy().app_class(dex::descriptor_of(component.name));
    if (definition == nullptr || component.kind != ComponentKind::activity) continue;
    for (const std::string_view type : program.lineage_of(definition->type))
      activities_[type].insert(component.name);
  }
}

std::set<std::string> Hosts::of(Method method) const {
  constexpr std::size_t max_search = 200;
  std::set<std::string> hosts;
  std::vector<Method> found{method};
  for (std::size_t next = 0; next < found.size(); ++next) {
    const dex::MemberRef& ref = found[next]->ref;
    const auto activities = activities_.find(ref.owner);
    if (activities != activities_.end() && (found[next]->access & dex::access::is_static) == 0) {
      hosts.insert(activities->second.begin(), activities->second.end());
      continue;
    }
    const std::span<const Method> callers = graph_.callers_of(found[next]);
    for (const Method other : callers.empty() ? graph_.makers_of(ref.owner) : callers) {
      if (found.size() < max_search && std::ranges::count(found, other) == 0)
        found.push_back(other);
    }
  }
  return hosts;
}

}  // namespace capuchin::analysis
