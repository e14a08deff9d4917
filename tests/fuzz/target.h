#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/file.h"

namespace capuchin::fuzz {

// Each program of this folder defines the next two for one parser.

// Sound inputs, from which the others are made.
std::vector<std::string> seeds();

// Reads the input as the product would. It may throw Error to refuse it, and nothing else.
void feed(std::string_view input);

// Ends the program if something that should always hold does not.
void require(bool holds, std::string_view what);

// For a parser that takes a path.
class InputFile {
 public:
  explicit InputFile(std::string_view content) : file_(memory_file(content)) {}

  std::filesystem::path path() const { return path_of_descriptor(file_.get()); }

 private:
  Descriptor file_;
};

// Returns whether `feed` accepted it.
bool accepts(std::string_view input);

}  // namespace capuchin::fuzz
