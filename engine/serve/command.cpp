#include "serve/command.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace capuchin::serve {

bool Call::flag(std::string_view name) { return std::erase(words_, name) > 0; }

std::optional<std::string> Call::option(std::string_view name) {
  const auto found = std::ranges::find(words_, name);
  if (found == words_.end()) return std::nullopt;
  if (found + 1 == words_.end()) throw Error(fmt::format("{} needs a value", name));
  std::string value = *(found + 1);
  words_.erase(found, found + 2);
  return value;
}

std::string Call::next(std::string_view what) {
  if (words_.empty()) throw Error(fmt::format("{} is missing", what));
  std::string word = std::move(words_.front());
  words_.erase(words_.begin());
  return word;
}

int Call::next_number(std::string_view what) {
  constexpr double most = 1e6;
  const std::string word = next(what);
  const std::optional<double> number = number_in(word);
  if (!number || std::isnan(*number) || std::abs(*number) > most)
    throw Error(fmt::format("{} must be a number, not {}", what, word));
  return static_cast<int>(*number);
}

void Call::drop_flags() {
  std::erase_if(words_,
                [](const std::string& word) { return word.size() > 1 && word.starts_with('-'); });
}

std::string Call::read_all(std::size_t most) const {
  std::string all;
  for (std::string part; all.size() < most && !(part = streams.read()).empty();) all += part;
  return all;
}

}  // namespace capuchin::serve
