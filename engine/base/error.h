#pragma once

#include <stdexcept>

namespace capuchin {

// A failure whose message is one line for the user, naming the file or step that failed.
// Unless a subclass says otherwise, the tester itself failed and there is no verdict.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The user's file or argument is at fault.
class BadInput : public Error {
 public:
  using Error::Error;
};

}  // namespace capuchin
