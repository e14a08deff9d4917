#include "oracles/views/choices.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/text.h"
#include "screen/screen_pattern.h"
#include "screen/selector.h"
#include "screen/touch.h"

namespace capuchin {
namespace {

// What is typed into a picker is no value yet. Android makes one of it when the focus leaves, which
// may turn the pickers beside it too.
bool is_typed_into_a_picker(const Window& window) {
  for (std::size_t index = 0; index < window.nodes.size(); ++index) {
    const Node& node = window.nodes[index];
    if (node.has(Node::editable) && node.has(Node::focused) && is_in_a_picker(window, index))
      return true;
  }
  return false;
}

bool is_picker(const Node& node) { return node.range && node.range->kind == Range::Kind::picker; }

// Apps trim what they keep.
std::string text_value(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::size_t start = text.find_first_not_of(blanks);
  if (start == std::string_view::npos) return std::string(empty_field);
  return quoted_text(text.substr(start, text.find_last_not_of(blanks) + 1 - start));
}

// Apps keep a slider's value with as few digits as its label shows. No finger is more exact than a
// hundredth of the way, and a step of more than a quarter of it is no rounding.
bool is_rounded(const Range& exact, double kept) {
  const double span = exact.most - exact.least;
  const double distance = std::abs(exact.value - kept);
  const auto rounds_to = [&](double step) {
    const auto is_multiple = [step](double value) {
      return std::abs(std::remainder(value, step)) < step / 1000;
    };
    return 4 * step <= span && distance < step && is_multiple(kept) && !is_multiple(exact.value);
  };
  return 100 * distance < span || rounds_to(1) || rounds_to(0.1) || rounds_to(0.01);
}

std::optional<std::string> value_of(const Window& window, std::size_t index) {
  const Node& node = window.nodes[index];
  if (node.ignored || node.has(Node::password) || !node.has(Node::enabled)) return std::nullopt;
  if (is_in_a_picker(window, index) || (is_picker(node) && is_typed_into_a_picker(window)))
    return std::nullopt;
  if (is_spinner(node)) return quoted_text(label_of(window, index));
  if (node.has(Node::editable)) return text_value(node.text);
  if (node.has(Node::checkable)) return node.has(Node::checked) ? "on" : "off";
  if (node.range && !node.is_list() && node.has(Node::handles_touch | Node::clickable))
    return fmt::format("at {:g}", node.range->value);
  return std::nullopt;
}

// A switch's or a spinner's own text tells its value, not which one it is.
std::string_view label_for(const Window& window, std::size_t index) {
  const Node& node = window.nodes[index];
  const bool tells_value =
      is_spinner(node) || node.class_name.ends_with("ToggleButton") || node.range;
  const std::string_view own = tells_value ? "" : label_of(window, index);
  return own.empty() ? text_prefix(caption_of(window, index), max_label_bytes) : own;
}

bool is_in_a_list(const Window& window, std::size_t index) {
  for (int at = window.nodes[index].parent; at >= 0;) {
    const Node& holder = window.nodes[static_cast<std::size_t>(at)];
    if (holder.is_list() || holder.scrolls()) return true;
    at = holder.parent;
  }
  return false;
}

std::optional<double> quoted_number(std::string_view quoted) {
  return quoted.size() < 3 ? std::nullopt : number_in(quoted.substr(1, quoted.size() - 2));
}

}  // namespace

bool is_spinner(const Node& node) { return node.class_name.ends_with("Spinner"); }

bool is_same_value(const Choice& first, const Choice& second) {
  if (first.slider && second.slider && is_rounded(*first.slider, second.slider->value)) return true;
  const std::optional<double> number = quoted_number(first.value);
  return first.value == second.value || (number && number == quoted_number(second.value));
}

// Android's dialog for a text setting calls its field "edit".
bool is_a_choice(const Event& event, const Screen& screen) {
  if (!event.target || event.kind == EventKind::scroll) return false;
  const Window& window = screen.windows[event.spot.node.window];
  const std::span<const Node> nodes = subtree_of(window, event.spot.node.node);
  return std::ranges::any_of(nodes, [&](const Node& node) {
    return node.has(Node::checkable) || node.class_name.ends_with("CheckedTextView") ||
           (node.range && node.range->kind == Range::Kind::slider) ||
           (node.id == "edit" && window.kind == WindowKind::dialog);
  });
}

bool is_in_a_picker(const Window& window, std::size_t index) {
  const int parent = window.nodes[index].parent;
  return parent >= 0 && is_picker(window.nodes[static_cast<std::size_t>(parent)]);
}

std::string quoted_text(std::string_view text) {
  const std::string_view start = text_prefix(text, 40);
  return fmt::format("\"{}{}\"", start, start.size() < text.size() ? "..." : "");
}

std::map<Fingerprint, Choice> choices_on(const Screen& screen) {
  std::map<Fingerprint, Choice> all;
  std::vector<Fingerprint> ambiguous;
  for (std::size_t level = 0; level < screen.windows.size(); ++level) {
    const Window& window = screen.windows[level];
    for (std::size_t index = 0; index < window.nodes.size(); ++index) {
      const std::optional<std::string> value = value_of(window, index);
      if (!value) continue;
      const Node& node = window.nodes[index];
      const std::string_view label = label_for(window, index);
      const bool needs_label = node.id.empty() || is_in_a_list(window, index);
      const Fingerprint key = fingerprint(screen.activity, window.kind, ancestry(window, index),
                                          needs_label ? label : "");
      const std::string name =
          label.empty() || (!node.id.empty() && label != label_of(window, index))
              ? node.id
              : std::string(label);
      const bool slides = node.range && node.range->kind == Range::Kind::slider;
      const Choice choice{{level, index}, name, *value, slides ? node.range : std::nullopt};
      if (!all.try_emplace(key, choice).second) ambiguous.push_back(key);
    }
  }
  for (const Fingerprint key : ambiguous) all.erase(key);
  return all;
}

}  // namespace capuchin
