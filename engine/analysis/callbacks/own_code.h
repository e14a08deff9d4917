#pragma once

#include <unordered_set>

#include "package/apk.h"
#include "symbolic/program.h"

namespace capuchin::analysis {

// Tells the app's classes from those of its libraries, which count as part of the framework.
// Where R8 has mixed them, a class is the app's if any of its code is.
class OwnCode {
 public:
  OwnCode(const Apk& apk, const symbolic::Program& program);

  bool has(std::string_view type) const { return types_.contains(type); }

 private:
  std::unordered_set<std::string_view> types_;
};

}  // namespace capuchin::analysis
