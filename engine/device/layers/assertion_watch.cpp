#include "device/layers/assertion_watch.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace capuchin {
namespace {

Fingerprint identity_of(const Node& node) { return fingerprint(node.class_name, node.id); }

}  // namespace

std::string claim_of(const Assertion& assertion) {
  return fmt::format("{} must {}be visible on {}", assertion.view.words(),
                     assertion.visible ? "" : "not ", assertion.screen.words());
}

bool AssertionWatch::holds_on(const Screen& screen) {
  const ViewPattern& view = assertion_->view;
  if (!assertion_->screen.matches(screen)) return true;
  const std::vector<NodeRef> found = views_like(view, screen);
  if (!assertion_->visible) {
    // What a field holds was typed by the tester.
    return std::ranges::all_of(
               found,
               [&](NodeRef node) { return !view.id && node.in(screen).has(Node::editable); }) &&
           std::ranges::none_of(screen.toasts,
                                [&](const auto& toast) { return view.matches_text(toast); });
  }
  if (!found.empty()) {
    containers_.clear();
    const std::vector<Node>& nodes = screen.windows[found.front().window].nodes;
    for (int at = found.front().in(screen).parent; at >= 0;
         at = nodes[static_cast<std::size_t>(at)].parent)
      containers_.insert(identity_of(nodes[static_cast<std::size_t>(at)]));
    return true;
  }
  const auto may_hide_it = [&](const Node& node) {
    return node.scrolls() && (containers_.empty() || containers_.contains(identity_of(node)));
  };
  return std::ranges::any_of(screen.windows, [&](const Window& window) {
    return std::ranges::any_of(window.nodes, may_hide_it);
  });
}

void AssertionWatch::check(const Event& event, Observation& seen) {
  const bool was_doubted = std::exchange(doubted_, false);
  const bool waited =
      event.kind == EventKind::wait && event.settle_millis >= assertion_timeout_millis;
  if (seen.crash || !seen.violations.empty() || holds_on(seen.screen)) return;
  if (!assertion_->visible || (was_doubted && waited)) {
    seen.violations.push_back(
        {.kind = FindingKind::assertion, .chain = {{"AssertionFailed", claim_of(*assertion_)}}});
  } else {
    doubted_ = true;
    // An event that does not let the app finish is half of a race, which a wait would spoil.
    if (!event.settle_millis || event.kind == EventKind::wait) seen.doubted = true;
  }
}

}  // namespace capuchin
