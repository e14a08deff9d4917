#include "strategies/callbacks/callback_selector.h"

#include <algorithm>
#include <tuple>

namespace capuchin {
namespace {

// The paper's delta, for which it gives no value.
constexpr double crash_penalty = 3;
// Real events may have written the field before the first try.
constexpr int violations_each = 2;

}  // namespace

CallbackSelector::CallbackSelector(const CallbackMap& map, bool follows_dependencies,
                                   std::vector<Stats>& stats)
    : map_(map), records_(stats), reads_(map.callbacks.size()) {
  stats.resize(map.callbacks.size());
  for (std::size_t index = 0; index < map.callbacks.size(); ++index)
    by_class_[map.callbacks[index].class_name].push_back(index);
  if (!follows_dependencies) return;
  for (const Dependency& dependency : map.dependencies) {
    for (const std::size_t reader : dependency.readers) reads_.at(reader).push_back(&dependency);
  }
}

bool CallbackSelector::lacks_writer(std::size_t reader, const Cycle& cycle) const {
  return std::ranges::any_of(reads_[reader], [&](const Dependency* dependency) {
    return std::ranges::none_of(dependency->writers,
                                [&](std::size_t writer) { return cycle.called.contains(writer); });
  });
}

double CallbackSelector::weight_of_class(const std::string& name) const {
  const std::vector<std::size_t>& members = by_class_.at(name);
  double sum = 0;
  for (const std::size_t member : members) sum += records_[member].weight;
  return sum / static_cast<double>(members.size());
}

std::optional<CallbackSelector::Choice> CallbackSelector::next(std::span<const std::size_t> live,
                                                               Cycle& cycle, Random& random) {
  enum class Rank : std::uint8_t { violating, plain, after_writers, of_life_cycle };
  std::vector<std::tuple<Rank, double, double, double, std::size_t>> candidates;
  for (const std::size_t index : live) {
    const Stats& record = records_[index];
    if (record.banned || cycle.called.contains(index) || cycle.left_out.contains(index)) continue;
    const Callback& callback = map_.callbacks[index];
    // What is called out of its turn in the life cycle spoils the state for all that follow.
    const Rank rank = is_of_life_cycle(callback.method)     ? Rank::of_life_cycle
                      : !lacks_writer(index, cycle)         ? Rank::plain
                      : record.violations < violations_each ? Rank::violating
                                                            : Rank::after_writers;
    candidates.emplace_back(rank, weight_of_class(callback.class_name), record.weight,
                            random.fraction(), index);
  }
  std::ranges::sort(candidates);
  for (const auto& [rank, class_weight, weight, lot, index] : candidates) {
    const bool violates = rank == Rank::violating;
    if (!violates && !random.chance(1 / (1 + weight))) {
      cycle.left_out.insert(index);
      continue;
    }
    records_[index].violations += violates ? 1 : 0;
    cycle.called.insert(index);
    return Choice{index, violates};
  }
  return std::nullopt;
}

void CallbackSelector::note(std::size_t callback, const Turn& turn) {
  Stats& record = records_[callback];
  record.banned = record.banned || turn.hung;
  if (turn.new_code || turn.scheduled == 0) return;
  record.weight += static_cast<double>(turn.executed) / static_cast<double>(turn.scheduled);
  if (turn.crashed) record.weight += crash_penalty;
}

}  // namespace capuchin
