#include "explore/links/itinerary.h"

#include <algorithm>
#include <tuple>

#include "explore/links/probes.h"

namespace capuchin {
namespace {

// An activity that these do not open counts as no more urgent than a visited one.
constexpr std::size_t max_tries = 8;

// The app's own intents, then the analysis's, then none.
std::vector<Intent> intents_for(const Door& door, const IntentLog& log) {
  std::vector<Intent> intents = log.sent_to(door.component);
  for (const Context& context : door.contexts) {
    if (context.source != Context::Source::failure) intents.push_back(context.intent);
  }
  intents.emplace_back();
  return intents;
}

void add_missed_extras(Intent& intent, const IntentLog& log) {
  for (Extra extra : log.missed_by(intent.component)) {
    if (std::ranges::count(intent.extras, extra.key, &Extra::key) > 0) continue;
    if (extra.type.find("String") != std::string::npos && extra.type != "String") {
      extra.items = {{"", "String", "1"}};
    } else if (extra.type != "Bundle") {
      extra.value = extra.type == "boolean" ? "true" : "1";
    }
    intent.extras.insert(intent.extras.begin(), std::move(extra));
  }
}

enum class Tie : std::uint8_t { observed, analysed, none };

// The paper abstains where it has no certain context.
Tie tie_between(const std::string& from, const Door& door, const IntentLog& log) {
  if (log.has_edge(from, door.class_name)) return Tie::observed;
  const bool has_context = std::ranges::any_of(door.contexts, &Context::certain);
  return has_context && door.senders.contains(from) ? Tie::analysed : Tie::none;
}

}  // namespace

Itinerary::Stop Itinerary::stop_at(const Door& door, const IntentLog& log) {
  const std::vector<Intent> intents = intents_for(door, log);
  const std::size_t tries = records_[door.class_name].tries++;
  Intent intent = addressed(intents[tries % intents.size()], door);
  if (tries % 3 == 2) add_missed_extras(intent, log);
  return {door.class_name, std::move(intent)};
}

void Itinerary::note_outcome(const std::string& component, bool was_futile, bool was_lost) {
  int& tries = records_[component].futile_tries;
  tries = was_lost ? tries + 2 : was_futile ? tries + 1 : 0;
}

std::optional<Itinerary::Stop> Itinerary::next(const IntentMap& map, const IntentLog& log,
                                               std::span<const std::string> stack, Random& random) {
  using Rank = std::tuple<std::size_t, std::size_t, bool, std::size_t, Tie>;
  std::vector<const Door*> doors;
  std::vector<double> weights;
  const Door* best = nullptr;
  Rank best_rank;
  for (const Door& door : map.doors) {
    if (door.recipient != Recipient::activity || door.component != door.class_name ||
        is_futile(door.component))
      continue;
    const Record& record = records_[door.class_name];
    doors.push_back(&door);
    weights.push_back(1 / (1 + static_cast<double>(record.tries)));
    if (record.tries >= max_tries || log.has_visited(door.class_name)) continue;
    std::size_t backs = 0;
    Tie tie = Tie::none;
    while (backs < stack.size() &&
           (tie = tie_between(stack[stack.size() - 1 - backs], door, log)) == Tie::none)
      ++backs;
    const Rank rank{record.times_put_off, record.tries, tie == Tie::none,
                    tie == Tie::none ? 0 : backs, tie};
    if (best != nullptr && rank >= best_rank) continue;
    best = &door;
    best_rank = rank;
  }
  if (doors.empty()) return std::nullopt;
  Stop stop = stop_at(best != nullptr ? *best : *doors[random.weighted(weights)], log);
  stop.backs = std::get<3>(best_rank);
  stop.is_new = best != nullptr;
  return stop;
}

}  // namespace capuchin
