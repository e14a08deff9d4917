#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/app_code.h"
#include "model/crash.h"
#include "model/finding.h"

namespace capuchin {

// Crashes with equal ids are one bug. `activity` was in front when the last event was given.
Symptom symptom_of(const Crash& crash, const AppCode& code, std::string_view activity);

// Moves it out if it is the app's own exit. Steps can go on after that, as a user's would.
std::optional<Crash> take_exit(std::optional<Crash>& crash);

// As Java prints it: "org.example.Edit.save(Edit.java:41)".
std::string frame_text(const StackFrame& frame);

}  // namespace capuchin
