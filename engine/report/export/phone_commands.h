#pragma once

#include <string>
#include <vector>

#include "report/json.h"

// Commands for a phone's shell, each as its words.
namespace capuchin {

using PhoneCommand = std::vector<std::string>;
using PhoneCommands = std::vector<PhoneCommand>;

// From a fresh install to the app's first screen.
PhoneCommands commands_to_start(const SavedFinding& saved);

// Empty if there are none. Typing is left to the caller, since `input text` takes little.
PhoneCommands commands_for(const Event& event, const SavedFinding& saved);

// Empty if `am` cannot express it, or a phone would refuse it.
PhoneCommand command_to_send(const Intent& intent, const std::string& package);

// Empties the field that has the focus.
PhoneCommand command_to_clear_field();

// Whether no word needs quoting, in a shell or anywhere else.
bool is_plain(const PhoneCommands& commands);

std::string joined(const PhoneCommand& command);

}  // namespace capuchin
