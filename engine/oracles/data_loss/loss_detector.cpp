#include "oracles/data_loss/loss_detector.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "model/code/app_code.h"
#include "screen/rows.h"
#include "screen/selector.h"

namespace capuchin {
namespace {

constexpr std::string_view lost_input = "choice in";

Violation loss(std::string message, ScreenDiff diff) {
  return {.kind = FindingKind::data_loss,
          .chain = {{"DataLost", std::move(message)}},
          .diff = std::move(diff)};
}

std::vector<const Window*> windows_of(const Screen& screen, WindowKind kind) {
  std::vector<const Window*> all;
  for (const Window& window : screen.windows) {
    if (window.kind == kind && !window.nodes.empty()) all.push_back(&window);
  }
  return all;
}

std::string_view title_of(const Window& dialog) {
  for (std::size_t index = 0; index < dialog.nodes.size(); ++index) {
    const std::string& text = dialog.nodes[index].text;
    if (text.size() > 1 && !is_in_a_picker(dialog, index)) return text;
  }
  return label_of(dialog, 0);
}

bool is_button(const Node& node) {
  return node.class_name.ends_with("Button") && !node.has(Node::checkable);
}

// A dialog's words differ between languages, and between the screens that one helper shows it on.
enum class Words : std::uint8_t { kept, left_out };

// Its title may name what it is about, and its rows and fields come and go, so it goes by its
// holders and its buttons. Beside buttons with ids, those without are made from data, as a path is.
std::string shape_of(const Window& dialog, Words words = Words::kept) {
  const bool buttons_have_ids = std::ranges::any_of(
      dialog.nodes, [](const Node& node) { return is_button(node) && !node.id.empty(); });
  std::set<std::string> parts;
  for (std::size_t index = 0; index < dialog.nodes.size(); ++index) {
    const Node& node = dialog.nodes[index];
    const bool is_holder =
        index + 1 < dialog.nodes.size() && std::cmp_equal(dialog.nodes[index + 1].parent, index);
    if (is_in_a_picker(dialog, index) || row_of(dialog, index)) continue;
    if (is_button(node)) {
      if (!buttons_have_ids || !node.id.empty())
        parts.insert(node.id + (words == Words::kept ? node.text : ""));
    } else if (is_holder || node.is_list()) {
      parts.insert(node.id);
    }
  }
  std::string shape;
  for (const std::string& part : parts) shape += part + " ";
  return shape;
}

std::set<Fingerprint> dialogs_on(const Screen& screen) {
  std::set<Fingerprint> all;
  for (const Window* dialog : windows_of(screen, WindowKind::dialog))
    all.insert(fingerprint(screen.activity, shape_of(*dialog)));
  return all;
}

// A wait that it stands for may be over, and Android itself closes its menus and its search bar.
bool is_fleeting(const Window& dialog) {
  return std::ranges::any_of(dialog.nodes, [](const Node& node) {
    return node.ignored || node.class_name.ends_with("ProgressBar") ||
           node.class_name.starts_with("android.app.SearchDialog") ||
           node.class_name.starts_with("com.android.internal.view.menu.");
  });
}

// A spinner's list is a dialog in older themes. It holds no input, since a tap closes it.
bool shows_a_menu(const Screen& screen) {
  const auto has = [](const Window& window, std::string_view kind) {
    return std::ranges::any_of(window.nodes,
                               [&](const Node& node) { return node.class_name.ends_with(kind); });
  };
  return !windows_of(screen, WindowKind::popup).empty() ||
         std::ranges::any_of(windows_of(screen, WindowKind::dialog), [&](const Window* dialog) {
           return has(*dialog, "CheckedTextView") && !has(*dialog, "Button");
         });
}

// The views that tell one page of an activity from another.
std::set<std::string> landmarks_on(const Screen& screen) {
  std::set<std::string> all;
  for (const Window* window : windows_of(screen, WindowKind::activity)) {
    for (const Node& node : window->nodes) {
      const bool is_plain = node.text.empty() && !node.has(Node::clickable | Node::editable);
      if (!is_plain && !node.ignored)
        all.insert(node.id.empty()
                       ? (node.has(Node::editable) ? node.hint : node.text) + node.description
                       : node.id);
    }
  }
  return all;
}

bool scrolls(const Screen& screen) {
  return std::ranges::any_of(screen.windows, [](const Window& window) {
    return std::ranges::any_of(window.nodes, [](const Node& node) {
      return node.has(Node::scrolls_up | Node::scrolls_left);
    });
  });
}

// What was scrolled to may have been scrolled away from, which is no loss.
bool is_same_page(const Screen& first, const Screen& second) {
  if (first.activity != second.activity || first.owner != second.owner) return false;
  const std::set<std::string> before = landmarks_on(first);
  const std::set<std::string> after = landmarks_on(second);
  const auto kept =
      std::ranges::count_if(before, [&](const auto& each) { return after.contains(each); });
  return 2 * kept >= std::ssize(before) || scrolls(first) || scrolls(second);
}

Violation lost_page(const Screen& calm, const Screen& disturbed) {
  const std::string_view activity = simple_name(calm.activity);
  const std::string instead = disturbed.owner == ScreenOwner::home ? "the app has closed"
                              : disturbed.activity == calm.activity
                                  ? "it shows another page"
                                  : fmt::format("{} does", simple_name(disturbed.activity));
  return loss(fmt::format("The page of {} should still show, but {}", activity, instead),
              {"page of " + calm.activity});
}

// Fields that lie in one form are lost for one reason.
std::string form_of(const Window& window, std::size_t node) {
  if (window.kind == WindowKind::dialog) return shape_of(window);
  for (int at = window.nodes[node].parent; at >= 0;) {
    const Node& holder = window.nodes[static_cast<std::size_t>(at)];
    if (!holder.id.empty() && !holder.class_name.ends_with("TextInputLayout")) return holder.id;
    at = holder.parent;
  }
  return {};
}

}  // namespace

void LossDetector::see(const Screen& screen) {
  latest_ = screen;
  choices_ = choices_on(screen);
  std::erase_if(first_values_, [&](const auto& each) { return !choices_.contains(each.first); });
  for (const auto& [key, choice] : choices_) {
    values_[key].insert(choice.value);
    first_values_.try_emplace(key, choice.value);
  }
}

// A person changes a spinner in its list, which is a window that then closes.
void LossDetector::see_next(const Screen& screen) {
  const bool has_window_closed = screen.windows.size() < latest_.windows.size();
  const std::map<Fingerprint, Choice> before = choices_;
  see(screen);
  std::erase_if(messages_, [&](Fingerprint key) { return !choices_.contains(key); });
  for (const auto& [key, choice] : choices_) {
    if (!is_spinner(choice.node.in(screen)) || !before.contains(key) ||
        before.at(key).value == choice.value)
      continue;
    if (has_window_closed) {
      messages_.erase(key);
    } else {
      messages_.insert(key);
    }
  }
}

// Those beneath a dialog are left for later, since its loss would hide theirs.
std::map<Fingerprint, Choice> LossDetector::changed_choices() const {
  const std::vector<const Window*> dialogs = windows_of(latest_, WindowKind::dialog);
  std::map<Fingerprint, Choice> all = choices_;
  std::erase_if(all, [&](const auto& each) {
    const auto& [key, choice] = each;
    return choice.value == first_values_.at(key) ||
           (!dialogs.empty() && dialogs.back() != &latest_.windows[choice.node.window]);
  });
  return all;
}

// A form that edits an item may load it anew, where the same form for a new item loses nothing.
bool LossDetector::came_blank(Fingerprint choice) const {
  return first_values_.at(choice) == empty_field;
}

std::set<Fingerprint> LossDetector::losable_keys() const {
  if (latest_.owner != ScreenOwner::app || shows_a_menu(latest_)) return {};
  std::set<Fingerprint> all = dialogs_on(latest_);
  // The buttons tell apart two pages with one layout.
  for (const Window* window : windows_of(latest_, WindowKind::activity)) {
    for (std::size_t node = 0; node < window->nodes.size(); ++node) {
      if (window->nodes[node].has(Node::clickable) && !row_of(*window, node))
        all.insert(fingerprint(latest_.activity, label_of(*window, node)));
    }
  }
  for (const auto& [key, choice] : changed_choices()) all.insert(fingerprint(key, came_blank(key)));
  // Another page may have filled it in.
  for (const auto& [key, choice] : choices_) {
    if (values_.at(key).size() > 1) all.insert(key);
  }
  return all;
}

std::set<Fingerprint> LossDetector::main_losable_keys() const {
  if (latest_.owner != ScreenOwner::app || shows_a_menu(latest_)) return {};
  std::set<Fingerprint> all = dialogs_on(latest_);
  for (const auto& [key, choice] : changed_choices()) {
    const std::string form = form_of(latest_.windows[choice.node.window], choice.node.node);
    all.insert(
        fingerprint(latest_.activity, form, choice.node.in(latest_).class_name, came_blank(key)));
  }
  return all;
}

std::optional<Violation> LossDetector::lost(const Screen& calm, const Screen& disturbed) const {
  if (latest_.owner != ScreenOwner::app || disturbed.owner == ScreenOwner::other_app ||
      shows_a_menu(latest_) || !is_same_page(latest_, calm) ||
      calm.windows.size() != latest_.windows.size())
    return std::nullopt;
  if (!is_same_page(calm, disturbed)) return lost_page(calm, disturbed);
  const std::vector<const Window*> dialogs = windows_of(calm, WindowKind::dialog);
  const std::vector<const Window*> kept = windows_of(disturbed, WindowKind::dialog);
  if (dialogs.size() > kept.size()) {
    const Window& dialog = *dialogs.back();
    // It may have been open twice.
    if (is_fleeting(dialog) || (!kept.empty() && title_of(*kept.back()) == title_of(dialog)))
      return std::nullopt;
    return loss(fmt::format("The dialog {} in {} should still be open, but is gone",
                            quoted_text(title_of(dialog)), simple_name(calm.activity)),
                {fmt::format("dialog in {}: {}", calm.activity, shape_of(dialog)),
                 dialog.bounds,
                 {},
                 "dialog: " + shape_of(dialog, Words::left_out)});
  }
  return lost_choice(calm, disturbed);
}

// A value that is merely written anew is not lost. One that goes back is.
std::optional<Violation> LossDetector::lost_choice(const Screen& calm,
                                                   const Screen& disturbed) const {
  const std::map<Fingerprint, Choice> left = choices_on(disturbed);
  std::optional<std::pair<Choice, Choice>> first;
  for (const auto& [key, expected] : choices_on(calm)) {
    if (!choices_.contains(key) || choices_.at(key).value != expected.value || !left.contains(key))
      continue;
    const Choice& actual = left.at(key);
    if (messages_.contains(key) || is_same_value(expected, actual) ||
        !values_.at(key).contains(actual.value))
      continue;
    // A spinner comes before the list that it has opened.
    const auto order = [](const Choice& each) {
      return std::pair(each.node.window, each.node.node);
    };
    if (!first || order(expected) < order(first->first)) first = {expected, actual};
  }
  if (!first) return std::nullopt;
  const auto& [expected, actual] = *first;
  const Window& window = calm.windows[expected.node.window];
  const std::string place = form_of(window, expected.node.node);
  const std::string root_cause =
      window.kind == WindowKind::dialog
          ? fmt::format("{} dialog: {}", lost_input, shape_of(window, Words::left_out))
          : "";
  return loss(fmt::format("{} in {} should still be {}, but is {}",
                          expected.name.empty() ? "A field" : quoted_text(expected.name),
                          simple_name(calm.activity), expected.value, actual.value),
              {fmt::format("{} {}: {}", lost_input, calm.activity, place),
               expected.node.in(calm).bounds, actual.node.in(disturbed).bounds, root_cause});
}

bool can_be_disturbed(const Screen& screen) {
  return screen.owner == ScreenOwner::app && screen.width <= screen.height;
}

bool is_lost_window(const Violation& loss) {
  return !(loss.diff && loss.diff->cause.starts_with(lost_input));
}

}  // namespace capuchin
