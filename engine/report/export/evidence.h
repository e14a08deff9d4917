#pragma once

#include <optional>
#include <string>

#include "device/adb/phone_commands.h"
#include "report/json.h"

// How another tool can tell, after a finding's steps, that the bug has shown.
namespace capuchin {

// Else the app's process fails, which a phone makes plain by itself.
bool shows_only_on_screen(const SavedFinding& saved);

// A view that an app without the bug shows after the last step, or does not.
struct Expectation {
  std::string id;  // regular expressions, of which one may be empty
  std::string text;
  bool is_name = false;  // `text` may match a view's hint, description or id instead
  bool visible = true;
};

// Empty where no single view tells the bug. The title of a lost dialog, for one, is often on the
// page beneath it too.
std::optional<Expectation> expectation_of(const SavedFinding& saved);

// For a process that fails. A mere sequence is checked for a crash.
struct LogCheck {
  PhoneCommand clear;     // before the app starts
  PhoneCommands provoke;  // after the last step
  int wait_seconds = 0;   // and then
  PhoneCommand read;
  std::string mark;  // is in what that prints
};

LogCheck log_check_of(const SavedFinding& saved);

}  // namespace capuchin
