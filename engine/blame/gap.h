#pragma once

#include <string>
#include <vector>

#include "model/crash.h"

namespace capuchin::blame {

// A call at which the runtime made up an answer, or withheld what a phone would have given.
// Classes go by their names in Java.
struct Gap {
  struct Callback {
    std::string class_name;
    std::string method;  // empty for each that the class declares
  };

  std::string what;                // the limit's name
  bool is_missing_part = false;    // else a single call had no answer
  std::vector<StackFrame> frames;  // innermost first
  std::string thrown;              // what the app may have got in place of an answer
  std::string null_class;          // of the null that it got
  std::vector<Callback> unheard;   // that a phone might call from then on
};

// Why a crash is the runtime's.
struct Cause {
  std::string what;
  std::vector<std::string> trail;  // the methods that lead from the crash back to the gap
};

}  // namespace capuchin::blame
