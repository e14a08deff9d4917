#include "search/input/values.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/text.h"
#include "model/addresses.h"
#include "screen/selector.h"
#include "search/input/text_values.h"

namespace capuchin {
namespace {

constexpr std::size_t max_learnt = 24;
// A faithful tap moves a picker by one, and a scroll moves a list by about five.
constexpr int furthest_pick = 20;
constexpr int furthest_position = 100;

std::optional<int> integer_in(std::string_view text) {
  int number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

// No keyboard has a key for a control character but Enter.
bool can_be_typed(std::string_view text) {
  return std::ranges::none_of(text, [](unsigned char each) { return each < ' ' && each != '\n'; });
}

std::string instance_of(std::string_view pattern, Random& random) {
  const std::size_t dots = pattern.find("..");
  if (!pattern.starts_with('{') || !pattern.ends_with('}') || dots == std::string_view::npos) {
    return std::string(pattern);
  }
  const auto least = integer_in(pattern.substr(1, dots - 1));
  const auto most = integer_in(pattern.substr(dots + 2, pattern.size() - dots - 3));
  if (!least || !most || *least > *most) return std::string(pattern);
  const auto count = static_cast<std::size_t>(std::int64_t{*most} - *least + 1);
  return std::to_string(*least + static_cast<std::int64_t>(random.below(count)));
}

// The field, with all that names it put into its description.
Node described(const Screen& screen, NodeRef ref) {
  const Window& window = screen.windows[ref.window];
  Node field = ref.in(screen);
  const std::string_view label = label_of(window, ref.node);
  field.description.append(" ").append(label.empty() ? caption_of(window, ref.node) : label);
  return field;
}

}  // namespace

std::optional<std::string> Values::by_rule(const Screen& screen, NodeRef node,
                                           Random& random) const {
  std::vector<std::string_view> patterns;
  for (const InputRule& rule : rules_) {
    if (names_field(rule.field, screen, node)) patterns.emplace_back(rule.value);
  }
  if (patterns.empty()) return std::nullopt;
  return instance_of(random.pick(patterns), random);
}

bool Values::has_rule(const Screen& screen, NodeRef node) const {
  return std::ranges::any_of(
      rules_, [&](const InputRule& rule) { return names_field(rule.field, screen, node); });
}

std::optional<std::string> Values::app_word(Random& random) {
  if (!app_words_) {
    app_words_ = read_app_words_ ? read_app_words_() : std::vector<std::string>();
    std::erase_if(*app_words_, std::not_fn(can_be_typed));
  }
  if (app_words_->empty()) return std::nullopt;
  return random.pick(*app_words_);
}

void Values::offer(const std::set<std::string>& texts, const std::set<std::string>& activities) {
  const std::scoped_lock lock(mutex_);
  for (const std::string& text : texts) {
    if (can_be_typed(text) && std::ranges::count(offers_, std::pair(text, activities)) == 0)
      offers_.emplace_back(text, activities);
  }
}

std::optional<std::string> Values::offered_text(Field& field, const std::string& activity) const {
  while (field.offers_taken < offers_.size()) {
    const auto& [text, activities] = offers_[field.offers_taken++];
    if (activities.empty() || activities.contains(activity)) return text;
  }
  return std::nullopt;
}

Values::Text Values::text_for(const Action& typing, const Screen& screen, Random& random) {
  const NodeRef ref = typing.node.value();
  if (std::optional<std::string> text = by_rule(screen, ref, random)) return {std::move(*text)};
  const std::scoped_lock lock(mutex_);
  Text chosen = choose_text(fields_[typing.key], described(screen, ref), screen.activity, random);
  if (avoids_real_hosts_) chosen.text = without_real_hosts(std::move(chosen.text));
  return chosen;
}

Values::Text Values::choose_text(Field& field, const Node& node, const std::string& activity,
                                 Random& random) {
  if (!field.untried.empty()) {
    Text next = std::move(field.untried.front());
    field.untried.pop_front();
    return next;
  }
  if (field.tries++ == 0) return {valid_text(node, random)};
  if (field.offers_taken < offers_.size() && random.chance(0.6)) {
    if (auto text = offered_text(field, activity)) return {std::move(*text)};
  }
  if (random.chance(0.3)) return {awkward_text(node, random)};
  if (!field.learnt.empty() && random.chance(0.3)) return {random.pick(field.learnt)};
  if (takes_any_text(node) && random.chance(0.12)) {
    if (std::optional<std::string> word = app_word(random)) return {std::move(*word)};
  }
  return {valid_text(node, random)};
}

double Values::number_for(NodeRef ranged, const Screen& screen, Random& random) const {
  const Range& range = ranged.in(screen).range.value();
  if (const std::optional<std::string> text = by_rule(screen, ranged, random)) {
    const std::optional<double> number = number_in(*text);
    if (number && std::isfinite(*number)) return std::clamp(*number, range.least, range.most);
  }
  double least = range.least;
  double most = range.most;
  if (range.kind != Range::Kind::slider) {
    const int reach = range.kind == Range::Kind::picker ? furthest_pick : furthest_position;
    least = std::max(least, range.value - reach);
    most = std::min(most, range.value + reach);
  }
  if (random.chance(0.5)) return random.chance(0.5) ? least : most;
  return least + random.fraction() * (most - least);
}

std::size_t Values::learn(Fingerprint key, const Comparison& comparison,
                          const std::optional<Event>& check) {
  if (!can_be_typed(comparison.other)) return 0;
  std::vector<std::string> values{comparison.other};
  if (const auto bound = comparison.numeric ? integer_in(comparison.other) : std::nullopt) {
    values.push_back(std::to_string(std::int64_t{*bound} + 1));
    if (*bound > 0) values.push_back(std::to_string(*bound - 1));
  }
  const std::scoped_lock lock(mutex_);
  Field& field = fields_[key];
  const std::size_t known = field.learnt.size();
  for (const std::string& value : values) {
    if (field.learnt.size() == max_learnt || std::ranges::count(field.learnt, value) > 0) continue;
    field.learnt.push_back(value);
    field.untried.push_back({value, check});
  }
  return field.learnt.size() - known;
}

}  // namespace capuchin
