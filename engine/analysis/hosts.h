#pragma once

#include <map>
#include <set>
#include <string>

#include "package/manifest.h"
#include "symbolic/call_graph.h"

namespace capuchin::analysis {

// Tells in which activities code runs. Its arguments must outlive it.
class Hosts {
 public:
  Hosts(const Manifest& manifest, const symbolic::Program& program,
        const symbolic::CallGraph& graph);

  // Those whose code leads to the method: by calls, or by making its listener or fragment.
  std::set<std::string> of(symbolic::Method method) const;

 private:
  const symbolic::CallGraph& graph_;
  std::map<std::string_view, std::set<std::string>> activities_;  // by each of their classes
};

}  // namespace capuchin::analysis
