#include "search/walk/passwords.h"

#include <algorithm>
#include <optional>
#include <span>

#include "base/text.h"

namespace capuchin {
namespace {

// Between two entries: "Next", a dialog's "OK", and a tap on the field.
constexpr std::size_t max_other_steps = 3;

// How many of the first events enter the password.
std::size_t steps_that_enter(std::string_view password, std::span<const Event> events) {
  if (events.front().kind == EventKind::type) return events.front().text == password ? 1 : 0;
  const auto is_key = [&](std::size_t index) {
    const Event& event = events[index];
    return event.kind == EventKind::tap && event.target && event.target->label.size() == 1 &&
           edit_distance(event.target->label, password.substr(index, 1)) == 0;
  };
  std::size_t keys = 0;
  while (keys < std::min(password.size(), events.size()) && is_key(keys)) ++keys;
  return keys >= shortest_pin ? keys : 0;
}

std::optional<Passage> entry_at(const Trace& trace, std::size_t step) {
  using Passwords = std::span<const std::string_view>;
  for (const Passwords kind : {Passwords(usual_pins), {usual_passwords}, {usual_words}}) {
    for (const std::string_view password : kind) {
      const std::size_t steps =
          steps_that_enter(password, std::span(trace.sequence.events).subspan(step));
      if (steps > 0) return Passage{step, step + steps, password};
    }
  }
  return std::nullopt;
}

std::vector<Passage> entries_in(const Trace& trace) {
  std::vector<Passage> all;
  for (std::size_t step = 0; step < trace.length();) {
    const std::optional<Passage> entry = entry_at(trace, step);
    if (entry) all.push_back(*entry);
    step = entry ? entry->end : step + 1;
  }
  return all;
}

// The number of steps after which the entry had led to another page, if it soon did, and by
// `limit`.
std::optional<std::size_t> end_of(const Passage& entry, const Trace& trace, std::size_t limit) {
  // The first character may have enabled a button, which makes another layout of the same page.
  const bool is_typed = trace.sequence.events[entry.begin].kind == EventKind::type;
  const Fingerprint empty = trace.hashes[entry.begin].layout;
  const std::size_t last = std::min({entry.end + max_other_steps, limit, trace.length() - 1});
  for (std::size_t end = entry.end + (is_typed && entry.end < last ? 1 : 0); end <= last; ++end) {
    const StateHashes& hashes = trace.hashes[end];
    if (hashes.screen_kind == ScreenKind::page && hashes.layout != empty &&
        hashes.layout != trace.hashes[end - 1].layout)
      return end;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Passage> passages_in(const Trace& trace) {
  std::vector<Passage> entries = entries_in(trace);
  std::vector<Passage> passages;
  for (auto entry = entries.begin(); entry != entries.end(); ++entry) {
    const auto next = entry + 1;
    const bool is_last = next == entries.end();
    if (const auto end = end_of(*entry, trace, is_last ? trace.length() : next->begin)) {
      passages.push_back({entry->begin, *end, entry->password});
    } else if (!is_last && next->password == entry->password &&
               next->begin <= entry->end + max_other_steps) {
      next->begin = entry->begin;  // the next one repeats it
    }
  }
  return passages;
}

}  // namespace capuchin
