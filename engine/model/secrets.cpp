#include "model/secrets.h"

#include <algorithm>

namespace capuchin {
namespace {

// Less could well be chance.
constexpr std::size_t telling_bytes = 8;

}  // namespace

// In one pass, so that a reference is never masked in its turn.
std::string Secrets::masked(std::string_view text) const {
  std::string result;
  while (!text.empty()) {
    const std::string* found = nullptr;
    std::size_t length = 0;
    for (const auto& [name, value] : by_name_) {
      const bool is_cut = text.size() >= telling_bytes && value.starts_with(text);
      const std::size_t covered = std::min(value.size(), text.size());
      if ((text.starts_with(value) || is_cut) && covered > length) {
        found = &name;
        length = covered;
      }
    }
    result += found == nullptr ? text.substr(0, 1) : std::string_view(reference_to(*found));
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

std::string Secrets::revealed(std::string_view text) const {
  std::string result;
  while (!text.empty()) {
    const auto found = std::ranges::find_if(
        by_name_, [&](const auto& secret) { return text.starts_with(reference_to(secret.first)); });
    const bool is_reference = found != by_name_.end();
    result += is_reference ? std::string_view(found->second) : text.substr(0, 1);
    text.remove_prefix(is_reference ? reference_to(found->first).size() : 1);
  }
  return result;
}

std::size_t Secrets::undecided_end(std::string_view text) const {
  // Skips whole secrets, so that none is split.
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    std::size_t step = 1;
    for (const auto& [name, value] : by_name_) {
      if (value.size() > rest.size() && value.starts_with(rest)) return rest.size();
      if (rest.starts_with(value)) step = std::max(step, value.size());
    }
    at += step;
  }
  return 0;
}

}  // namespace capuchin
