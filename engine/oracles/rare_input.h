#pragma once

#include <cstdint>
#include <string_view>
#include <tuple>
#include <utility>

#include "model/events/sequence.h"

// Input that exploring gives, but that a person with one of today's phones cannot.
namespace capuchin {

// The least time in which a person follows one step with another.
constexpr std::uint32_t human_gap_millis = 300;

// Menu, Search, the D-pad, the trackball, and the keys of a keyboard that is not on the screen.
bool needs_rare_key(const Event& event);
// Whether the step after it comes sooner than a person's would.
bool is_hasty(const Event& event);

bool has_rare_key(const Sequence& steps);
bool has_haste(const Sequence& steps);
inline bool has_rare_input(const Sequence& steps) {
  return has_rare_key(steps) || has_haste(steps);
}

// "a key that today's phones lack". Empty if the steps need no rare input.
std::string_view rare_input_in(const Sequence& steps);

// As Sequence::remoteness and cost, for the ways to a bug: one that makes it an error comes first.
inline auto remoteness_of(const Sequence& steps) {
  return std::tuple(
      steps.has_call(), steps.reach() == Reach::forced,
      steps.has_malformed_intent() || has_rare_input(steps) || steps.has_speculative_fault(),
      steps.remoteness());
}
inline auto cost_of(const Sequence& steps) {
  return std::pair(remoteness_of(steps), steps.events.size());
}

}  // namespace capuchin
