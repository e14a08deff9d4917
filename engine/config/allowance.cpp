#include "config/allowance.h"

#include <fmt/core.h>

#include "base/error.h"
#include "base/file.h"

namespace capuchin {
namespace {

constexpr std::size_t max_file_bytes = std::size_t{2} << 20;
constexpr std::size_t max_total_bytes = std::size_t{16} << 20;
// What each costs however little it holds.
constexpr std::size_t file_overhead = 4096;
constexpr std::size_t value_overhead = 128;

}  // namespace

std::string Allowance::read(const std::filesystem::path& path) {
  const std::size_t size = MappedFile(path).bytes().size();
  if (size > max_file_bytes) {
    throw BadInput(
        fmt::format("{} is larger than the limit of {} MB", path.string(), max_file_bytes >> 20));
  }
  spend(path.string() + ":1", size + file_overhead);
  return read_text_file(path);
}

void Allowance::spend(std::string_view place, std::size_t bytes) {
  spent_ += bytes + value_overhead;
  if (spent_ <= max_total_bytes) return;
  throw BadInput(
      fmt::format("{}: this is too large; with aliases, variables, repeats and included files "
                  "spelt out, the limit is {} MB",
                  place, max_total_bytes >> 20));
}

}  // namespace capuchin
