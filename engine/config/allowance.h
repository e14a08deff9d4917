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
  Allowance() = default;
  // For what a server has sent, which is far larger than what a person writes.
  static Allowance for_answers();

  // Pays for a file, and gives its text.
  std::string read(const std::filesystem::path& path);
  std::string read_bytes(const std::filesystem::path& path);

  // Pays for one value, command or rule that holds so many bytes. `place` is file:line.
  void spend(std::string_view place, std::size_t bytes);

 private:
  void pay_for(const std::filesystem::path& path);

  std::size_t max_file_bytes_ = std::size_t{2} << 20;
  std::size_t max_total_bytes_ = std::size_t{16} << 20;
  std::size_t spent_ = 0;
};

}  // namespace capuchin
