#include "strategies/links/activity_selector.h"

#include <algorithm>
#include <tuple>

#include "strategies/links/intent_mutations.h"

namespace capuchin {
namespace {

// An activity that these do not open counts as no more urgent than a visited one.
constexpr std::size_t max_tries = 8;

// The app's own intents, then the analysis's, then none.
std::vector<Intent> intents_for(const EntryPoint& entry_point, const IntentLog& log) {
  std::vector<Intent> intents = log.sent_to(entry_point.component);
  for (const IntentCandidate& candidate : entry_point.candidates) {
    if (candidate.source != IntentCandidate::Source::failure) intents.push_back(candidate.intent);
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

// The paper abstains where it has no certain candidate.
Tie tie_between(const std::string& from, const EntryPoint& entry_point, const IntentLog& log) {
  if (log.has_edge(from, entry_point.class_name)) return Tie::observed;
  const bool has_candidate = std::ranges::any_of(entry_point.candidates, &IntentCandidate::certain);
  return has_candidate && entry_point.senders.contains(from) ? Tie::analysed : Tie::none;
}

}  // namespace

ActivitySelector::Visit ActivitySelector::visit_at(const EntryPoint& entry_point,
                                                   const IntentLog& log) {
  const std::vector<Intent> intents = intents_for(entry_point, log);
  const std::size_t tries = records_[entry_point.class_name].tries++;
  Intent intent = addressed(intents[tries % intents.size()], entry_point);
  if (tries % 3 == 2) add_missed_extras(intent, log);
  return {entry_point.class_name, std::move(intent)};
}

void ActivitySelector::note_outcome(const std::string& component, bool was_futile, bool was_lost) {
  int& tries = records_[component].futile_tries;
  tries = was_lost ? tries + 2 : was_futile ? tries + 1 : 0;
}

std::optional<ActivitySelector::Visit> ActivitySelector::next(const IntentMap& map,
                                                              const IntentLog& log,
                                                              std::span<const std::string> stack,
                                                              Random& random) {
  using Rank = std::tuple<std::size_t, std::size_t, bool, std::size_t, Tie>;
  std::vector<const EntryPoint*> entry_points;
  std::vector<double> weights;
  const EntryPoint* best = nullptr;
  Rank best_rank;
  for (const EntryPoint& entry_point : map.entry_points) {
    if (entry_point.recipient != Recipient::activity ||
        entry_point.component != entry_point.class_name || is_futile(entry_point.component))
      continue;
    const Stats& record = records_[entry_point.class_name];
    entry_points.push_back(&entry_point);
    weights.push_back(1 / (1 + static_cast<double>(record.tries)));
    if (record.tries >= max_tries || log.has_visited(entry_point.class_name)) continue;
    std::size_t backs = 0;
    Tie tie = Tie::none;
    while (backs < stack.size() &&
           (tie = tie_between(stack[stack.size() - 1 - backs], entry_point, log)) == Tie::none)
      ++backs;
    const Rank rank{record.times_put_off, record.tries, tie == Tie::none,
                    tie == Tie::none ? 0 : backs, tie};
    if (best != nullptr && rank >= best_rank) continue;
    best = &entry_point;
    best_rank = rank;
  }
  if (entry_points.empty()) return std::nullopt;
  Visit visit = visit_at(best != nullptr ? *best : *entry_points[random.weighted(weights)], log);
  visit.backs = std::get<3>(best_rank);
  visit.is_new = best != nullptr;
  return visit;
}

}  // namespace capuchin
