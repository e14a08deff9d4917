#include "execute/reproduce.h"

#include <algorithm>

#include "oracles/oracle.h"
#include "oracles/signature.h"

namespace capuchin {
namespace {

Replay replay_into(ScreenTrace& shown, const Sequence& sequence, Device& device,
                   const AppCode& code, MissPolicy policy) {
  Replay result = replay(sequence, device, code, policy,
                         [&](const Screen& screen) { shown.screens.push_back(screen); });
  shown.events = result.taken.sequence.events;
  shown.screens.push_back(result.end);
  return result;
}

void add_missing(const std::vector<Stub>& others, std::vector<Stub>& stubs) {
  for (const Stub& other : others) {
    const auto is_alike = [&](const Stub& stub) {
      return stub.origin == other.origin && stub.request == other.request;
    };
    if (std::ranges::none_of(stubs, is_alike)) stubs.push_back(other);
  }
  std::ranges::stable_sort(stubs, {}, &Stub::rank);
}

}  // namespace

Replay reproduce(const Sequence& sequence, Device& device, const AppCode& code, MissPolicy policy) {
  if (!sequence.has_insertion()) return replay(sequence, device, code, policy);
  ScreenTrace shown;
  Replay result = replay_into(shown, sequence, device, code, policy);
  const Oracle* oracle = oracle_comparing(result.taken.sequence);
  if (!result.is_alive() || oracle == nullptr) return result;

  std::optional<Replay> crashed;
  const RunSteps run = [&](const Sequence& steps) {
    ScreenTrace screens;
    const Replay other = replay_into(screens, steps, device, code, stop_at_a_miss);
    if (other.signature) crashed = other;
    add_missing(device.stubs_used(), result.stubs);
    const bool is_whole = other.is_alive() && other.steps_done == steps.events.size();
    return is_whole ? std::optional(std::move(screens)) : std::nullopt;
  };
  if (const std::optional<Mismatch> mismatch = oracle->recheck(result.taken.sequence, shown, run)) {
    result.signature = signature_of(mismatch->violation, code, "");
    result.taken.cut_to(mismatch->length);
  }
  return crashed ? std::move(*crashed) : std::move(result);
}

}  // namespace capuchin
