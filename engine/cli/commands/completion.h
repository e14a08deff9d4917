#pragma once

#include <string>
#include <vector>

namespace capuchin {

struct CommandWords {
  std::string name;
  std::vector<std::string> options;  // each with its dashes
};

// The script that makes bash, zsh or fish complete them. Throws BadInput for another shell.
std::string completion_script(const std::string& shell, const std::vector<CommandWords>& commands);

}  // namespace capuchin
