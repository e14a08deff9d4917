#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "model/events/sequence.h"

// Commands for a phone's shell, each as its words.
namespace capuchin {

using PhoneCommand = std::vector<std::string>;
using PhoneCommands = std::vector<PhoneCommand>;

// The types of extras that `am` knows.
struct ExtraOption {
  std::string_view type;
  std::string_view option;
};

inline constexpr auto extra_options = std::to_array<ExtraOption>({{"String", "--es"},
                                                                  {"boolean", "--ez"},
                                                                  {"int", "--ei"},
                                                                  {"long", "--el"},
                                                                  {"float", "--ef"},
                                                                  {"double", "--ed"},
                                                                  {"Uri", "--eu"},
                                                                  {"int[]", "--eia"},
                                                                  {"long[]", "--ela"},
                                                                  {"float[]", "--efa"},
                                                                  {"String[]", "--esa"},
                                                                  {"ArrayList<int>", "--eial"},
                                                                  {"ArrayList<String>", "--esal"}});

// Where the finger lands; for typing, in the field.
std::optional<Point> spot_of(const Event& event);

// A stroke that takes this long does not fling.
constexpr int slow_stroke_millis = 1500;
constexpr int quick_stroke_millis = 150;

// From a fresh install to the app's first screen.
PhoneCommands commands_to_start(const std::string& package, const Sequence& sequence);

// Empty if there are none. Typing is left to the caller, since `input text` takes little.
PhoneCommands commands_for(const Event& event, const std::string& package, const Entry& entry);

// Empty if `am` cannot express it, or a phone would refuse it.
PhoneCommand command_to_send(const Intent& intent, const std::string& package);

// Empty if `input text` has no keys for it.
PhoneCommand command_to_type(const std::string& text);

// Empties the field that has the focus.
PhoneCommand command_to_clear_field(std::size_t letters = 60);

// Whether no word needs quoting, in a shell or anywhere else.
bool is_plain(const PhoneCommands& commands);

// For the phone's shell, with each word quoted as need be.
std::string shell_line(const PhoneCommand& command);

std::string joined(const PhoneCommand& command);

}  // namespace capuchin
