#include "search/graph/shortcuts.h"

#include <algorithm>
#include <iterator>
#include <map>

#include "search/walk/passwords.h"

namespace capuchin {
namespace {

// The steps whose effect no screen shows.
std::vector<bool> unseen_steps(const Trace& trace) {
  std::vector<bool> unseen(trace.length());
  for (std::size_t index = 0; index < trace.length(); ++index) {
    unseen[index] = trace.hashes[index].screen_kind == ScreenKind::request &&
                    trace.sequence.events[index].kind == EventKind::accept;
  }
  for (const Passage& passage : passages_in(trace)) {
    for (std::size_t index = passage.begin; index < passage.end; ++index) unseen[index] = true;
  }
  return unseen;
}

}  // namespace

std::vector<std::size_t> shortcut(const Trace& trace, std::size_t from, std::size_t to,
                                  Fingerprint StateHashes::* detail) {
  std::size_t last_page = from;
  const auto junction = [&](std::size_t index) {
    const StateHashes& hashes = trace.hashes[index];
    if (hashes.screen_kind != ScreenKind::page) return mixed(hashes.*detail, last_page);
    last_page = index;
    return hashes.*detail;
  };
  Fingerprint here = junction(from);
  std::map<Fingerprint, std::vector<std::size_t>> ways{{here, {}}};
  for (std::size_t index = from; index < to; ++index) {
    std::vector<std::size_t> way = ways.at(here);
    way.push_back(index);
    here = junction(index + 1);
    const auto [known, is_new] = ways.try_emplace(here, way);
    if (!is_new && way.size() < known->second.size()) known->second = std::move(way);
  }
  return ways.at(here);
}

std::vector<std::size_t> short_approach(const Trace& trace, std::size_t begin, std::size_t end,
                                        std::size_t kept, Fingerprint StateHashes::* detail,
                                        const std::vector<std::size_t>& pinned) {
  if (begin >= end) return {};
  const std::size_t joint = end - std::min(kept, end - begin);
  std::vector<std::size_t> indices;
  std::size_t reached = begin;
  std::vector<bool> unseen = unseen_steps(trace);
  for (const std::size_t index : pinned) unseen.at(index) = true;
  for (std::size_t index = begin; index < joint; ++index) {
    if (!unseen[index]) continue;
    std::ranges::copy(shortcut(trace, reached, index, detail), std::back_inserter(indices));
    indices.push_back(index);
    reached = index + 1;
  }
  std::ranges::copy(shortcut(trace, reached, joint, detail), std::back_inserter(indices));
  for (std::size_t index = joint; index < end; ++index) indices.push_back(index);
  return indices;
}

Trace excerpt(const Trace& trace, const std::vector<std::size_t>& indices) {
  Trace part{.sequence = trace.sequence.with({})};
  for (const std::size_t index : indices) {
    part.sequence.events.push_back(trace.sequence.events[index]);
    part.hashes.push_back(trace.hashes[index]);
    part.possible_after.push_back(static_cast<std::size_t>(
        std::ranges::lower_bound(indices, trace.possible_after[index]) - indices.begin()));
  }
  return part;
}

std::vector<Event> with_short_approach(const Trace& trace, std::size_t begin, std::size_t end,
                                       std::size_t kept, Fingerprint StateHashes::* detail) {
  std::vector<Event> events;
  for (const std::size_t index : short_approach(trace, begin, end, kept, detail))
    events.push_back(trace.sequence.events[index]);
  return events;
}

}  // namespace capuchin
