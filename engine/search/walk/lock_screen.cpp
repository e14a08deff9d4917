#include "search/walk/lock_screen.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <string>

#include "base/text.h"
#include "model/code/app_code.h"
#include "screen/selector.h"
#include "screen/touch.h"
#include "search/input/text_values.h"
#include "search/walk/forms.h"

namespace capuchin {
namespace {

constexpr std::size_t least_boxes = 4;
constexpr std::size_t least_letters = 20;

constexpr auto pin_words = std::to_array<std::string_view>({"pin", "passcode", "otp"});
constexpr auto lock_words = std::to_array<std::string_view>(
    {"pin", "passcode", "password", "passphrase", "code", "lock", "unlock"});
constexpr auto unlocking_words = std::to_array<std::string_view>(
    {"unlock", "enter", "set", "verify", "log", "open", "start", "finish"});

std::optional<char> key_of(const Action& action, const Screen& screen) {
  if (action.kind != ActionKind::tap || !action.node) return std::nullopt;
  const std::string_view label = label_of(screen.windows[action.node->window], action.node->node);
  const auto first = static_cast<unsigned char>(label.empty() ? ' ' : label.front());
  if (label.size() != 1 || std::isalnum(first) == 0) return std::nullopt;
  return static_cast<char>(std::tolower(first));
}

// Empty unless they make a whole keypad or keyboard. A calendar's days lack the 0.
std::map<char, std::size_t> keys_on(const Screen& screen, const ScreenState& state) {
  std::map<char, std::size_t> digits;
  std::map<char, std::size_t> letters;
  for (std::size_t index = 0; index < state.actions.size(); ++index) {
    if (const std::optional<char> key = key_of(state.actions[index], screen))
      (*key <= '9' ? digits : letters)[*key] = index;
  }
  if (digits.size() < 10) digits.clear();
  if (letters.size() >= least_letters) digits.merge(letters);
  return digits;
}

// The texts outside the widgets, without the digits that count what has been entered.
std::string words_on(const Screen& screen) {
  std::string words;
  for (const Window& window : screen.windows) {
    for (std::size_t index = 0; window.touchable && index < window.nodes.size(); ++index) {
      const Node& node = window.nodes[index];
      const bool is_small = 4 * node.bounds.height() < screen.height;
      if (node.has(Node::editable)) {
        words += node.hint + " ";
      } else if (node.has(Node::clickable) && is_small) {
        index += subtree_of(window, index).size() - 1;
      } else {
        words += node.text + " ";
      }
    }
  }
  std::erase_if(words, [](unsigned char each) { return std::isdigit(each) != 0; });
  return words;
}

// The dots that stand for what has been entered are no words either.
Fingerprint prompt_of(std::string words) {
  for (const std::string_view dot : {"•", "●", "○", "◦", "⬤", "◯", "*", "_", "-", " "})
    words = replaced(words, dot, "");
  return fingerprint(words);
}

bool is_row_of_boxes(const std::vector<std::size_t>& fields, const Screen& screen,
                     const ScreenState& state) {
  const auto box = [&](std::size_t index) { return state.actions[index].node->in(screen).bounds; };
  return fields.size() >= least_boxes && std::ranges::all_of(fields, [&](std::size_t index) {
           return box(index).top == box(fields.front()).top;
         });
}

std::string name_of(const Screen& screen, NodeRef node) {
  return node.in(screen).id + " " + std::string(label_of(screen.windows[node.window], node.node));
}

void find_fields(LockScreen& lock, const Screen& screen, const ScreenState& state) {
  std::vector<std::size_t> all;
  for (std::size_t index = 0; index < state.actions.size(); ++index) {
    const Action& action = state.actions[index];
    if (action.kind != ActionKind::type || !action.node) continue;
    all.push_back(index);
    const Node& node = action.node->in(screen);
    const bool is_pin = has_word(name_of(screen, *action.node), pin_words);
    if (!is_pin && !node.has(Node::password)) continue;
    lock.fields.push_back(index);
    lock.wants_digits = lock.wants_digits || is_pin || !takes_any_text(node);
  }
  if (!is_row_of_boxes(all, screen, state)) return;
  lock.fields = all;
  lock.has_boxes = true;
  lock.wants_digits = true;
}

}  // namespace

std::optional<LockScreen> lock_on(const Screen& screen, const ScreenState& state) {
  LockScreen lock{.keys = keys_on(screen, state)};
  find_fields(lock, screen, state);
  if (lock.fields.empty() && lock.keys.empty()) return std::nullopt;
  const std::string words = words_on(screen);
  const std::string all_words = words + std::string(simple_name(screen.activity));
  const bool has_letters = lock.keys.size() >= least_letters;
  lock.is_certain = !lock.fields.empty() || has_word(all_words, lock_words);
  if (has_letters && !lock.is_certain) return std::nullopt;
  lock.wants_digits =
      lock.wants_digits || (!lock.keys.empty() && !has_letters) || has_word(all_words, pin_words);
  lock.key = fingerprint(screen.activity, lock.fields.size(), lock.is_certain);
  lock.prompt = prompt_of(words);
  return lock;
}

std::vector<std::size_t> unlocking_actions(const Screen& screen, const ScreenState& state) {
  // Such a button follows the fields, whereas a tab for signing up comes before them.
  const auto first_field = std::ranges::find(state.actions, ActionKind::type, &Action::kind);
  const bool has_fields = first_field != state.actions.end();
  const bool has_own_keys = !keys_on(screen, state).empty();
  using Rank = std::pair<int, std::ptrdiff_t>;
  std::vector<std::pair<Rank, std::size_t>> ranked;
  for (auto action = state.actions.begin(); action != state.actions.end(); ++action) {
    const std::ptrdiff_t index = action - state.actions.begin();
    if (action->kind == ActionKind::submit && !has_own_keys) ranked.emplace_back(Rank{2, 0}, index);
    if (action->kind != ActionKind::tap || !action->node || action->toggles ||
        key_of(*action, screen))
      continue;
    const std::string name = name_of(screen, *action->node);
    if (has_submitting_word(name) || has_word(name, unlocking_words)) {
      ranked.emplace_back(Rank{action > first_field ? 0 : 1, 0}, index);
    } else {
      // In any language, a form's main button is its widest, and a keypad's is its last.
      const int width = action->node->in(screen).bounds.width();
      ranked.emplace_back(Rank{3, has_fields ? -width : -index}, index);
    }
  }
  std::ranges::sort(ranked);
  std::vector<std::size_t> indices(ranked.size());
  std::ranges::transform(ranked, indices.begin(), &std::pair<Rank, std::size_t>::second);
  return indices;
}

}  // namespace capuchin
