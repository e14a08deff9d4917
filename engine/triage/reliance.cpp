#include "triage/reliance.h"

#include <re2/re2.h>

#include <algorithm>

namespace capuchin {
namespace {

bool has_class(const Violation& violation, const RE2& words) {
  return std::ranges::any_of(violation.chain, [&](const Thrown& thrown) {
    return RE2::PartialMatch(thrown.class_name, words);
  });
}

bool is_about_data(const Violation& violation) {
  static const RE2 words(
      "(?i)IndexOutOfBounds|NumberFormat|IllegalFormat|NoSuchElement|Arithmetic|ClassCast|"
      "IllegalArgument|Parse|"
      "Json|Serializ|DateTime|SQLite|NotFoundException|NegativeArraySize|URL|URI|XmlPull|"
      "StackOverflow|OutOfMemory");
  return has_class(violation, words);
}

// Android refuses these calls whatever their data.
bool is_a_misuse(const Violation& violation) {
  static const RE2 words(
      "SecurityException|CalledFromWrongThread|NetworkOnMainThread|BadToken|"
      "AndroidRuntimeException|"
      "ConcurrentModification|ForegroundService|SuperNotCalled|NoSuchMethodError|"
      "NoClassDefFoundError|AbstractMethodError");
  return RE2::PartialMatch(violation.chain.back().class_name, words);
}

bool is_an_interruption(const Event& event) {
  using enum EventKind;
  return event.kind == configure || event.kind == kill || event.kind == pause ||
         event.kind == trim_memory || event == Event::press(keycode::home);
}

Sequence without(Sequence steps, bool (*goes)(const Event&)) {
  std::erase_if(steps.events, goes);
  return steps;
}

// A failure may put a dialog in the way of the steps, and so may a wait.
std::vector<Sequence> without_invention(Sequence steps) {
  steps.answers = {};
  steps.device.provisions.invented_answers = false;
  std::vector<Sequence> all(3, steps);
  all[1].events.insert(all[1].events.begin(), Event::server(all_endpoints, {Fault::Kind::timeout}));
  all[2].device.provisions.simulated_internet = false;
  return all;
}

}  // namespace

Reliance reliance_by_kind(const Violation& violation) {
  static const RE2 of_nulls("NullPointer|Uninitialized");
  if (violation.diff || is_a_misuse(violation)) return Reliance::way;
  return is_about_data(violation) || has_class(violation, of_nulls) ? Reliance::values
                                                                    : Reliance::unclear;
}

Reliance reliance_of(const Replay& shown, const Signature& signature,
                     const std::function<Replay(const Sequence&)>& run) {
  const Sequence& steps = shown.taken.sequence;
  if (steps.has_speculative_fault()) return Reliance::odd_answer;
  if (shown.made_up_endpoints.empty()) return steps.has_fault() ? Reliance::fault : Reliance::none;
  if (signature.violation.diff) return Reliance::way;

  for (const Sequence& plain : without_invention(steps)) {
    const Replay result = run(plain);
    if (result.shows(signature.id) && result.made_up_endpoints.empty())
      return steps.has_fault() ? Reliance::fault : Reliance::independent;
  }
  // The same answers do no harm without those steps.
  const auto needs = [&](bool (*is_one)(const Event&)) {
    if (std::ranges::none_of(steps.events, is_one)) return false;
    const Replay control = run(without(steps, is_one));
    return control.is_alive() &&
           std::ranges::includes(control.made_up_endpoints, shown.made_up_endpoints);
  };
  if (needs([](const Event& event) { return event.kind == EventKind::server; }))
    return Reliance::fault;
  if (!is_about_data(signature.violation) && needs(is_an_interruption)) return Reliance::way;
  return reliance_by_kind(signature.violation);
}

}  // namespace capuchin
