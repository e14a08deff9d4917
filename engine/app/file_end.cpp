#include "app/file_end.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

namespace capuchin {
namespace {

// Code that is written in a row mostly skips no more lines than this.
constexpr int longest_step = 3;

// What each of these says for an end of the file that it crosses, or lies behind.
constexpr int jump_and_return = 1;
constexpr int step = -4;
constexpr int whole_method = -4;
// Such as the getter of a delegated property, which may be all inlined code.
constexpr int method_of_one_line = -2;

struct Evidence {
  void add(const LineOrder& method) {
    if (method.empty()) return;
    lines.insert(method.begin(), method.end());
    const auto [first, last] = std::ranges::minmax(method);
    weigh(0, first, first == last ? method_of_one_line : whole_method);
    int lowest_later = method.back();
    for (std::size_t i = method.size() - 1; i > 0; --i) {
      const int from = method[i - 1];
      const int to = method[i];
      if (to - from > longest_step && lowest_later < to) {
        const int before = std::max(from, lowest_later);
        int& lowest = jumps.try_emplace(to, before).first->second;
        lowest = std::min(lowest, before);
      } else if (to > from && to - from <= longest_step && steps.emplace(from, to).second) {
        weigh(from, to, step);
      }
      lowest_later = std::min(lowest_later, to);
    }
  }

  // For each line above `low` and up to `high`.
  void weigh(int low, int high, int weight) {
    changes[high] += weight;
    changes[low] -= weight;
  }

  std::set<int> lines;
  std::set<std::pair<int, int>> steps;
  std::map<int, int> jumps;  // by target: the line that the file must at least reach
  std::map<int, int, std::greater<>> changes;  // of the score, from the last line to the first
};

}  // namespace

std::optional<int> first_inlined_line(const std::vector<LineOrder>& methods) {
  Evidence evidence;
  for (const LineOrder& method : methods) evidence.add(method);
  for (const auto& [to, from] : evidence.jumps) evidence.weigh(from, to, jump_and_return);
  std::optional<int> best;
  int best_score = 0;
  int score = 0;
  for (const auto& [line, change] : evidence.changes) {
    score += change;
    // Kotlin leaves one number unused after the file's last line.
    if (score > best_score && evidence.jumps.contains(line) && !evidence.lines.contains(line - 1)) {
      best = line;
      best_score = score;
    }
  }
  return best;
}

}  // namespace capuchin
