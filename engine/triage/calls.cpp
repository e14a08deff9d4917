#include "triage/calls.h"

#include <algorithm>

#include "search/input/counterparts.h"
#include "triage/minimize.h"

namespace capuchin {
namespace {

using Events = std::vector<Event>;

bool is_call(const Event& event) { return event.kind == EventKind::call; }

Events joined(std::initializer_list<std::span<const Event>> parts) {
  Events all;
  for (const std::span<const Event> part : parts) all.insert(all.end(), part.begin(), part.end());
  return all;
}

// The app's own code asks for each of its values, and for no null.
bool is_plausible(const Event& event) {
  const Call& call = event.call;
  const auto is_null = [](const auto& value) { return value.first.ends_with('?'); };
  return !is_call(event) ||
         (!call.guessed && !call.values.empty() && std::ranges::none_of(call.values, is_null) &&
          !has_counterparts(event));
}

class Reviewer {
 public:
  Reviewer(const Trace& found, const std::string& id, const Trial& trial,
           const std::function<bool()>& exhausted)
      : review_{.steps = found}, id_(id), trial_(trial), exhausted_(exhausted) {}

  CallReview run() && {
    if (exhausted_() || !(shows(without_early_calls()) || shows(Events(events())))) return review_;
    // Most crashes are the last call's alone, and its event may settle the matter at once.
    if (std::ranges::count_if(events(), is_call) > 1) minimize_steps();
    for (std::size_t step = 0; step < events().size(); ++step) {
      if (!is_call(events()[step])) continue;
      const Outcome outcome = replace(step);
      if (outcome == Outcome::replaced) continue;
      const Call stubborn = events()[step].call;
      if (!review_.minimized) minimize_steps();
      triage(stubborn, outcome);
      break;
    }
    return review_;
  }

 private:
  enum class Outcome : std::uint8_t { replaced, harmless, untried };

  const Events& events() const { return review_.steps.sequence.events; }

  // They become the steps if so.
  bool shows(const Events& candidate) {
    Replay result = trial_(review_.steps.sequence.with(candidate));
    if (!result.shows(id_)) return false;
    review_.steps = std::move(result.taken);
    // A null is the usual sign of an order that Android never produces.
    is_suspect_ =
        result.made_up || result.signature.value().exception == "java.lang.NullPointerException";
    return true;
  }

  Events without_early_calls() const {
    Events kept = events();
    const auto last = std::ranges::find_if(kept.rbegin(), kept.rend(), is_call).base() - 1;
    kept.erase(std::remove_if(kept.begin(), last, is_call), last);
    return kept;
  }

  void minimize_steps() {
    const Attempt attempt = [this](const Events& candidate) {
      return shows(candidate) ? std::optional(review_.steps) : std::nullopt;
    };
    review_.steps = minimize(review_.steps, attempt, exhausted_);
    review_.minimized = !exhausted_();
  }

  Outcome replace(std::size_t step) {
    const Events all = events();
    const Event& call = all[step];
    if (!has_counterparts(call) || exhausted_()) return Outcome::untried;
    const Events before = joined({std::span(all).first(step), lead_in_for(call.call)});
    const auto ways = counterparts_of(call, trial_(review_.steps.sequence.with(before)).end);
    for (const Events& way : ways) {
      // A target's own event is the first.
      if (exhausted_())
        return call.target && &way != ways.data() ? Outcome::harmless : Outcome::untried;
      if (shows(joined({before, way, std::span(all).subspan(step + 1)}))) return Outcome::replaced;
    }
    return ways.empty() ? Outcome::untried : Outcome::harmless;
  }

  void triage(const Call& call, Outcome outcome) {
    const auto found = std::ranges::find(events(), call, &Event::call);
    if (found != events().end() &&
        (outcome == Outcome::harmless || is_of_life_cycle(call.method))) {
      review_.verdict = Verdict::pruned;
      review_.culprit = found - events().begin();
    } else if (!is_suspect_ && std::ranges::all_of(events(), is_plausible)) {
      review_.verdict = Verdict::likely;
    }
  }

  CallReview review_;
  const std::string& id_;
  const Trial& trial_;
  const std::function<bool()>& exhausted_;
  bool is_suspect_ = false;
};

}  // namespace

CallReview review_calls(const Trace& found, const std::string& id, const Trial& trial,
                        const std::function<bool()>& exhausted) {
  return Reviewer(found, id, trial, exhausted).run();
}

}  // namespace capuchin
