#include "search/walk/forms.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <string>

#include "screen/selector.h"

namespace capuchin {
namespace {

// "button1" is the id of every dialog's positive button.
constexpr auto submitting_words = std::to_array<std::string_view>(
    {"ok",   "save",      "done",   "add",     "create",  "send", "submit",
     "next", "continue",  "apply",  "confirm", "search",  "go",   "login",
     "sign", "calculate", "update", "insert",  "button1", "fab",  "check"});

bool submits(const Window& window, std::size_t node) {
  return has_submitting_word(window.nodes[node].id + " " + std::string(label_of(window, node)));
}

}  // namespace

bool has_word(std::string_view name, std::span<const std::string_view> words) {
  std::string spaced = " ";
  bool follows_small_letter = false;
  for (const char each : name) {
    const auto letter = static_cast<unsigned char>(each);
    if (follows_small_letter && std::isupper(letter) != 0) spaced += ' ';
    spaced += static_cast<char>(std::isalnum(letter) != 0 ? std::tolower(letter) : ' ');
    follows_small_letter = std::islower(letter) != 0;
  }
  spaced += ' ';
  return std::ranges::any_of(words, [&](std::string_view word) {
    return spaced.find(" " + std::string(word) + " ") != std::string::npos;
  });
}

bool has_submitting_word(std::string_view name) { return has_word(name, submitting_words); }

std::optional<std::size_t> submitting_action(const ScreenState& state, const Screen& screen,
                                             Random& random) {
  std::vector<double> weights;
  for (const Action& action : state.actions) {
    double weight = action.kind == ActionKind::submit ? 0.2 : 0;
    if (action.kind == ActionKind::tap && action.node) {
      weight = submits(screen.windows[action.node->window], action.node->node) ? 1 : 0.03;
    }
    weights.push_back(weight);
  }
  if (std::ranges::max(weights) == 0) return std::nullopt;
  return random.weighted(weights);
}

}  // namespace capuchin
