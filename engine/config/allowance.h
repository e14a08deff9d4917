#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace capuchin {

// How much one file of the user's may come to, with those that it includes. Aliases, variables,
// repeats and includes can each make a small file stand for an endless one. Throws BadInput.
class Allowance {
 public:
  // Pays for a file, and gives its text.
  std::string read(const std::filesystem::path& path);

  // Pays for one value, command or rule that holds so many bytes. `place` is file:line.
  void spend(std::string_view place, std::size_t bytes);

 private:
  std::size_t spent_ = 0;
};

}  // namespace capuchin
