#pragma once

#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

#include "symbolic/program.h"

namespace capuchin::symbolic {

// Who may call whom, by the class hierarchy. Calls made by the widespread libraries are left out.
// All lists are in the order of the files.
class CallGraph {
 public:
  explicit CallGraph(const Program& program);

  std::span<const Method> callers_of(Method method) const;
  // Of Android's methods with that name. A constructor goes by its class's descriptor.
  std::span<const Method> callers_of_platform(std::string_view name) const;
  // Those that make an object of the class, and so have Android call its methods.
  std::span<const Method> makers_of(std::string_view type) const;

  // The `targets`, and those from which one is at most `depth` calls away.
  std::vector<Method> reaching(std::span<const Method> targets, int depth) const;

 private:
  void add_call(Method caller, const dex::Instruction& call, const Program& program);

  dex::TextMap<std::vector<Method>> by_name_;  // outside the libraries
  std::unordered_map<Method, std::vector<Method>> callers_;
  dex::TextMap<std::vector<Method>> platform_callers_;
  dex::TextMap<std::vector<Method>> makers_;
};

}  // namespace capuchin::symbolic
