#include "triage/minimize.h"

#include <algorithm>

#include "model/events/interruption.h"
#include "search/graph/shortcuts.h"
#include "triage/known_shortcuts.h"

namespace capuchin {
namespace {

using Events = std::vector<Event>;
using Detail = Fingerprint StateHashes::*;

// Attempts at a longer one cost so much that each should stand to remove many steps.
constexpr std::size_t long_trace = 40;

// `disturb` strews its traces with these, and they are slow to take. The last steps stay, and so
// does an interruption that has led elsewhere, as by closing a dialog.
Trace without_interruptions(const Trace& trace) {
  constexpr std::size_t kept = 3;
  const std::vector<LifecycleInterruption> known = interruptions_of(trace.sequence.device);
  const Events& all = trace.sequence.events;
  std::vector<std::size_t> others;
  for (std::size_t index = 0; index < all.size(); ++index) {
    const auto is_here = [&](const LifecycleInterruption& each) {
      return all[index] == each.leaves && all[index + 1] == each.returns;
    };
    if (index + 2 + kept <= all.size() && std::ranges::any_of(known, is_here) &&
        trace.hashes[index].layout == trace.hashes[index + 2].layout) {
      ++index;
    } else {
      others.push_back(index);
    }
  }
  return excerpt(trace, others);
}

// The trace's events, with only those `kept` of the ones in [from, to).
Events spliced(const Trace& trace, std::size_t from, std::size_t to,
               const std::vector<std::size_t>& kept) {
  Events events;
  for (std::size_t index = 0; index < trace.sequence.events.size(); ++index) {
    if (index < from || index >= to || std::ranges::binary_search(kept, index)) {
      events.push_back(trace.sequence.events[index]);
    }
  }
  return events;
}

// The step as a person would more likely take it, so that what stays odd is what matters.
Events plainer(Event event) {
  using enum EventKind;
  if (event.kind == type) {
    const bool is_number = event.text.find_first_not_of("0123456789.-") == std::string::npos;
    const std::string plain = is_number ? "1" : "a";
    if (event.text.empty() || event.text == plain) return {};
    event.text = plain;
    return {event};
  }
  const auto tap_at = [&event](Point point) {
    return Event{.kind = tap, .points = {point}, .inserted = event.inserted};
  };
  if (event.kind == two_fingers) return {tap_at(event.points.at(0)), tap_at(event.points.at(1))};
  const bool may_only_press = event.kind == swipe || event.kind == drag ||
                              event.kind == double_tap || event.kind == long_press;
  if (may_only_press && !event.points.empty()) return {tap_at(event.points.front())};
  if (!event.settle_millis || event.kind == wait) return {};
  event.settle_millis.reset();
  return {event};
}

class Minimizer {
 public:
  Minimizer(Trace trace, const Attempt& attempt, const std::function<bool()>& exhausted,
            const Routes& routes)
      : best_(std::move(trace)), attempt_(attempt), exhausted_(exhausted), routes_(routes) {}

  Trace run() && {
    works(fast_slice(best_));
    if (const Trace calm = without_interruptions(best_);
        4 * calm.length() < 3 * length() && !works_without_early_detours(calm))
      works(calm.sequence.events);
    works_without_early_detours(Trace(best_));
    if (length() > long_trace) drop_idle_steps();
    for (std::size_t run = length() / 2; run > 3 && length() > long_trace; run /= 2)
      cut_detours_in_runs(run);
    for (const Detail detail : {&StateHashes::state, &StateHashes::layout}) {
      cut_detours([detail](const Trace& trace, std::size_t from, std::size_t to) {
        return excerpt(trace, shortcut(trace, from, to, detail)).sequence.events;
      });
    }
    cut_detours([this](const Trace& trace, std::size_t from, std::size_t to) {
      return routes_.shortest(trace, from, to);
    });
    for (std::size_t run = length() / 2; run > 3; run /= 2)
      remove_runs(run, run, &Minimizer::is_needed);
    // Opening something and closing it again can only go together.
    for (std::size_t before = length() + 1; length() < before;) {
      before = length();
      remove_runs(1, 1, &Minimizer::is_needed);
      for (const std::size_t run : {2U, 3U}) remove_runs(run, 1, &Minimizer::is_no_round_trip);
    }
    make_steps_plain();
    return std::move(best_);
  }

 private:
  std::size_t length() const { return best_.hashes.size(); }

  // Whether the events show the bug. They become the best if they are fewer.
  bool works(const Events& events) {
    if (events == best_.sequence.events) return true;
    if (exhausted_() || std::ranges::count(failed_, events) > 0) return false;
    std::optional<Trace> taken = attempt_(events);
    if (!taken) {
      failed_.push_back(events);
      return false;
    }
    if (taken->hashes.size() < length()) best_ = std::move(*taken);
    return true;
  }

  // Most bugs need only their last few steps, and a short attempt is a cheap one.
  bool works_without_early_detours(const Trace& trace) {
    const std::size_t end = trace.length();
    for (std::size_t kept = 1; kept < (end > long_trace ? end / 2 : end); kept *= 2) {
      for (const Detail detail : {&StateHashes::layout, &StateHashes::state}) {
        if (works(with_short_approach(trace, 0, end, kept, detail))) return true;
      }
    }
    return false;
  }

  // Those that changed nothing on the screen. Near the end one may be the cause, as a rotation is.
  void drop_idle_steps() {
    const std::size_t end = length() - long_trace / 4;
    std::vector<std::size_t> kept;
    for (std::size_t step = 0; step < end; ++step) {
      if (best_.hashes[step].content != best_.hashes[step + 1].content) kept.push_back(step);
    }
    if (4 * kept.size() <= 3 * end) works(spliced(best_, 0, end, kept));
  }

  void cut_detours_in_runs(std::size_t run) {
    for (std::size_t start = 0; start + 1 < length() && !exhausted_();) {
      const std::size_t before = length();
      const std::size_t end = std::min(start + run, before - 1);
      const std::vector<std::size_t> way = shortcut(best_, start, end, &StateHashes::layout);
      if (2 * way.size() <= end - start) works(spliced(best_, start, end, way));
      start = length() < before ? start + way.size() : end;
    }
  }

  // A few detours matter, such as one that changes a setting. Bisection finds how far the steps
  // can be cut short; the step there is kept, and the search goes on behind it.
  void cut_detours(const std::function<std::optional<Events>(const Trace&, std::size_t,
                                                             std::size_t)>& way_between) {
    for (std::size_t settled = 0; settled + 1 < length() && !exhausted_();) {
      const Trace trace = best_;
      std::size_t good = settled;
      std::size_t bad = trace.hashes.size();
      std::size_t kept = 0;
      for (std::size_t to = bad - 1; to > good; to = (good + bad) / 2) {
        const std::optional<Events> way = way_between(trace, settled, to);
        const bool is_shorter = way && way->size() < to - settled;
        Events events = spliced(trace, settled, to, {});
        if (is_shorter)
          events.insert(events.begin() + static_cast<std::ptrdiff_t>(settled), way->begin(),
                        way->end());
        if (!is_shorter || works(events)) {
          good = to;
          kept = is_shorter ? way->size() : to - settled;
        } else {
          bad = to;
        }
      }
      settled += kept + 1;
    }
  }

  void make_steps_plain() {
    for (std::size_t step = 0; step < length() && !exhausted_(); ++step) {
      Events events = best_.sequence.events;
      for (const Event& plain : plainer(events[step])) {
        events[step] = plain;
        std::optional<Trace> taken = attempt_(events);
        if (!taken) continue;
        best_ = std::move(*taken);
        break;
      }
    }
  }

  // Whether the trace itself tells that the steps in [from, to) cannot go: without its last step it
  // has not shown the bug, and a step cannot be taken before its target has first come.
  bool is_needed(std::size_t from, std::size_t to) const {
    return to == length() || (best_.sequence.events[to].target && best_.possible_after[to] > from &&
                              best_.hashes[from].layout != best_.hashes[to].layout);
  }

  // A round trip ends on the screen where it began, or before a target that was already there.
  bool is_no_round_trip(std::size_t from, std::size_t to) const {
    return is_needed(from, to) || (!best_.sequence.events[to].target &&
                                   best_.hashes[from].layout != best_.hashes[to].layout);
  }

  void remove_runs(std::size_t run, std::size_t stride,
                   bool (Minimizer::*stays)(std::size_t, std::size_t) const) {
    for (std::size_t start = 0; start + run <= length() && !exhausted_();) {
      if ((this->*stays)(start, start + run) || !works(spliced(best_, start, start + run, {})))
        start += stride;
    }
  }

  Trace best_;
  const Attempt& attempt_;
  const std::function<bool()>& exhausted_;
  const Routes& routes_;
  std::vector<Events> failed_;
};

}  // namespace

Trace minimize(Trace trace, const Attempt& attempt, const std::function<bool()>& exhausted,
               const Routes& routes) {
  return Minimizer(std::move(trace), attempt, exhausted, routes).run();
}

}  // namespace capuchin
