#pragma once

#include <unordered_set>

#include "package/manifest.h"
#include "symbolic/program.h"

namespace capuchin::analysis {

// Tells the app's classes from those of its libraries, which count as part of the framework.
//
// Where R8 has mixed them, a class is taken for the app's if it names one in the app's packages,
// since no library does; or if the code there makes objects of it.
class OwnCode {
 public:
  OwnCode(const Manifest& manifest, const symbolic::Program& program);

  bool has(std::string_view type) const { return types_.contains(type); }

 private:
  void add_neighbours(const symbolic::Program& program);

  std::unordered_set<std::string_view> types_;
};

}  // namespace capuchin::analysis
