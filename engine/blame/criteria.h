#pragma once

#include "blame/execution.h"

namespace capuchin::blame {

// What matters of a value.
enum class Aspect : std::uint8_t {
  value,
  type,      // also which object it is
  contents,  // also what was put into it
};

// A value that a crash depends on, from which to slice backwards.
struct Criterion {
  Site use;
  std::size_t operand = 0;
  CallStack callers;
  Aspect aspect = Aspect::value;
  // It only decided that the failing code runs. Then nothing counts but what a missing part gave.
  bool is_remote = false;
};

// The null that was used, the object that was cast, the arguments that Android refused, or what the
// code tested before it threw.
std::vector<Criterion> criteria_of(const Thrown& thrown, Execution& execution);

// Whether it is a class of Android whose objects only hold values, as a list or a Bundle does.
bool is_container(std::string_view type);

}  // namespace capuchin::blame
