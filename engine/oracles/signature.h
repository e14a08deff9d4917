#pragma once

#include <string>
#include <string_view>

#include "model/code/app_code.h"
#include "model/finding.h"

namespace capuchin {

// Violations with equal ids are one bug. `activity` was in front when the last event was given.
Signature signature_of(const Violation& violation, const AppCode& code, std::string_view activity);

// As Java prints it: "org.example.Edit.save(Edit.java:41)".
std::string frame_text(const StackFrame& frame);

}  // namespace capuchin
