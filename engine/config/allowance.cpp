#include "config/allowance.h"

#include <fmt/core.h>

#include "base/error.h"
#include "base/file.h"

namespace capuchin {
namespace {

// What each costs however little it holds.
constexpr std::size_t file_overhead = 4096;
constexpr std::size_t value_overhead = 128;

}  // namespace

Allowance Allowance::for_answers() {
  Allowance large;
  large.max_file_bytes_ = std::size_t{32} << 20;
  large.max_total_bytes_ = std::size_t{256} << 20;
  return large;
}

void Allowance::pay_for(const std::filesystem::path& path) {
  const std::size_t size = MappedFile(path).bytes().size();
  if (size > max_file_bytes_) {
    throw BadInput(
        fmt::format("{} is larger than the limit of {} MB", path.string(), max_file_bytes_ >> 20));
  }
  spend(path.string() + ":1", size + file_overhead);
}

std::string Allowance::read(const std::filesystem::path& path) {
  pay_for(path);
  return read_text_file(path);
}

std::string Allowance::read_bytes(const std::filesystem::path& path) {
  pay_for(path);
  return read_file(path);
}

void Allowance::spend(std::string_view place, std::size_t bytes) {
  spent_ += bytes + value_overhead;
  if (spent_ <= max_total_bytes_) return;
  throw BadInput(
      fmt::format("{}: this is too large; with aliases, variables, repeats and included files "
                  "spelt out, the limit is {} MB",
                  place, max_total_bytes_ >> 20));
}

}  // namespace capuchin
