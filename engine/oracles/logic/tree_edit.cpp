#include "oracles/logic/tree_edit.h"

#include <algorithm>
#include <utility>

namespace capuchin {
namespace {

using Views = std::vector<View>;

// For each leftmost leaf, the highest view that has it.
std::vector<std::size_t> key_roots(const Views& views) {
  std::vector<std::size_t> roots;
  std::vector<bool> is_taken(views.size());
  for (std::size_t index = views.size(); index-- > 0;) {
    if (!is_taken[views[index].leftmost]) roots.push_back(index);
    is_taken[views[index].leftmost] = true;
  }
  std::ranges::reverse(roots);
  return roots;
}

class TreeEdit {
 public:
  TreeEdit(const Views& first, const Views& second)
      : first_(first),
        second_(second),
        trees_(first.size() * second.size()),
        forests_((first.size() + 1) * (second.size() + 1)) {
    const std::vector<std::size_t> other_roots = key_roots(second);
    for (const std::size_t root : key_roots(first)) {
      for (const std::size_t other : other_roots) measure(root, other);
    }
  }

  std::vector<Effect> effects() && {
    pending_ = {{first_.size() - 1, second_.size() - 1}};
    while (!pending_.empty()) {
      const auto [root, other] = pending_.back();
      pending_.pop_back();
      trace_back(root, other);
    }
    std::ranges::reverse(effects_);
    return std::move(effects_);
  }

 private:
  int cost(std::size_t one, std::size_t other) const {
    constexpr int more_than_replacing = 3;
    if (first_[one].role != second_[other].role) return more_than_replacing;
    return first_[one].looks_like(second_[other]) ? 0 : 1;
  }

  int& tree(std::size_t one, std::size_t other) { return trees_[one * second_.size() + other]; }
  // Between the views before `end` and those before `other_end`, in the subtrees last measured.
  int& forest(std::size_t end, std::size_t other_end) {
    return forests_[end * (second_.size() + 1) + other_end];
  }

  void measure(std::size_t root, std::size_t other_root) {
    const std::size_t left = first_[root].leftmost;
    const std::size_t other_left = second_[other_root].leftmost;
    for (std::size_t end = left; end <= root + 1; ++end)
      forest(end, other_left) = static_cast<int>(end - left);
    for (std::size_t end = other_left; end <= other_root + 1; ++end)
      forest(left, end) = static_cast<int>(end - other_left);
    for (std::size_t one = left; one <= root; ++one) {
      for (std::size_t other = other_left; other <= other_root; ++other) {
        const bool are_trees =
            first_[one].leftmost == left && second_[other].leftmost == other_left;
        const int paired =
            are_trees ? forest(one, other) + cost(one, other)
                      : forest(first_[one].leftmost, second_[other].leftmost) + tree(one, other);
        const int best = std::min({paired, forest(one, other + 1) + 1, forest(one + 1, other) + 1});
        forest(one + 1, other + 1) = best;
        if (are_trees) tree(one, other) = best;
      }
    }
  }

  void trace_back(std::size_t root, std::size_t other_root) {
    measure(root, other_root);
    const std::size_t left = first_[root].leftmost;
    const std::size_t other_left = second_[other_root].leftmost;
    std::size_t end = root + 1;
    std::size_t other_end = other_root + 1;
    while (end > left || other_end > other_left) {
      const int here = forest(end, other_end);
      if (end > left && here == forest(end - 1, other_end) + 1) {
        note({.before = first_[--end]});
      } else if (other_end > other_left && here == forest(end, other_end - 1) + 1) {
        note({.after = second_[--other_end]});
      } else if (first_[end - 1].leftmost == left &&
                 second_[other_end - 1].leftmost == other_left) {
        if (cost(--end, --other_end) > 0) note({first_[end], second_[other_end]});
      } else {
        pending_.emplace_back(end - 1, other_end - 1);
        end = first_[end - 1].leftmost;
        other_end = second_[other_end - 1].leftmost;
      }
    }
  }

  void note(Effect effect) {
    if (effect.view().is_shown) effects_.push_back(std::move(effect));
  }

  const Views& first_;
  const Views& second_;
  std::vector<int> trees_;
  std::vector<int> forests_;
  std::vector<std::pair<std::size_t, std::size_t>> pending_;
  std::vector<Effect> effects_;
};

}  // namespace

std::vector<Effect> effects_between(const Layout& first, const Layout& second) {
  if (first.views.empty() || second.views.empty() ||
      std::ranges::equal(first.views, second.views, &View::looks_like))
    return {};
  return TreeEdit(first.views, second.views).effects();
}

}  // namespace capuchin
