#include "device/layers/guard.h"

#include <algorithm>

#include "device/layers/assertion_watch.h"
#include "device/layers/device_layer.h"
#include "device/layers/keep_out.h"

namespace capuchin {
namespace {

bool has_field_named(const Pattern& name, const Screen& screen) {
  for (std::size_t window = 0; window < screen.windows.size(); ++window) {
    for (NodeRef node{window}; node.node < screen.windows[window].nodes.size(); ++node.node) {
      const bool takes_value = node.in(screen).has(Node::editable) || node.in(screen).range;
      if (takes_value && names_field(name, screen, node)) return true;
    }
  }
  return false;
}

class Guard : public DeviceLayer {
 public:
  Guard(std::unique_ptr<Device> inner, const Rules& rules, RuleLog& log)
      : DeviceLayer(std::move(inner)), rules_(rules), log_(log) {}

  Observation install(const Sequence& start) override {
    watches_ = std::vector<AssertionWatch>(rules_.assertions.begin(), rules_.assertions.end());
    return judged(Event::launch(), DeviceLayer::install(start));
  }

  Observation perform(const Event& event) override {
    if (!permits(event)) throw Error("an event was about to break a keep-out rule");
    return judged(event, DeviceLayer::perform(event));
  }

  bool permits(const Event& event) const override {
    return !barred_ && !trespasses(event, screen_, rules_) && DeviceLayer::permits(event);
  }

 private:
  template <typename Rule, typename Matches>
  void note(const std::vector<Rule>& rules, Matches matches) {
    for (const Rule& rule : rules) {
      if (!log_.has_matched(rule.name) && matches(rule)) log_.note_match(rule.name);
    }
  }

  void note_matches() {
    const auto is_here = [this](const auto& rule) { return rule.screen.matches(screen_); };
    note(rules_.assertions, is_here);
    note(rules_.required_screens, is_here);
    note(rules_.inputs,
         [this](const InputRule& rule) { return has_field_named(rule.field, screen_); });
    note(rules_.kept_views, [&](const KeptView& rule) {
      return is_here(rule) && !views_like(rule.view, screen_).empty();
    });
  }

  // With all that is inside them.
  void mark_ignored(Screen& screen) {
    for (const KeptView& rule : rules_.ignored_views) {
      for (const NodeRef view : views_like(rule.view, screen)) {
        log_.note_match(rule.name);
        screen.windows[view.window].nodes[view.node].ignored = true;
      }
    }
    for (Window& window : screen.windows) {
      for (Node& node : window.nodes) {
        if (node.parent >= 0 && window.nodes[static_cast<std::size_t>(node.parent)].ignored)
          node.ignored = true;
      }
    }
  }

  Observation judged(const Event& event, Observation seen) {
    mark_ignored(seen.screen);
    screen_ = seen.screen;
    note_matches();
    for (const ScreenRule& rule : rules_.kept_screens) {
      if (!rule.screen.matches(screen_) && !rule.screen.names_activity(seen.barred)) continue;
      log_.note_match(rule.name);
      if (seen.barred.empty()) seen.barred = rule.screen.words();
    }
    barred_ = !seen.barred.empty();
    if (barred_) return seen;
    for (AssertionWatch& watch : watches_) watch.check(event, seen);
    return seen;
  }

  const Rules& rules_;
  RuleLog& log_;
  std::vector<AssertionWatch> watches_;
  Screen screen_;
  bool barred_ = false;
};

}  // namespace

std::unique_ptr<Device> with_guard(std::unique_ptr<Device> device, const Rules& rules,
                                   RuleLog& log) {
  if (rules.empty()) return device;
  return std::make_unique<Guard>(std::move(device), rules, log);
}

}  // namespace capuchin
