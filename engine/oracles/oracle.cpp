#include "oracles/oracle.h"

#include <algorithm>
#include <array>

namespace capuchin {

InsertedRange inserted_range_in(const std::vector<Event>& events) {
  const auto first = std::ranges::find_if(events, &Event::inserted);
  const auto end = std::ranges::find_if_not(first, events.end(), &Event::inserted);
  return {static_cast<std::size_t>(first - events.begin()), static_cast<std::size_t>(end - first)};
}

Sequence without_inserted(Sequence steps) {
  std::erase_if(steps.events, [](const Event& event) { return event.inserted; });
  return steps;
}

const Oracle& oracle_for(FindingKind kind) {
#define ROW(kind, name) &kind##_oracle,
  return std::array{CAPUCHIN_FINDING_KINDS(ROW)}.at(static_cast<std::size_t>(kind))();
#undef ROW
}

const Oracle* oracle_comparing(const Sequence& steps) {
  for (const FindingKind kind : finding_kinds) {
    if (steps.has_insertion() && oracle_for(kind).control_for(steps)) return &oracle_for(kind);
  }
  return nullptr;
}

std::string diff_identity(const Evidence& evidence) {
  const ScreenDiff diff = evidence.violation.diff.value_or(ScreenDiff{evidence.cause.message});
  const bool by_root = evidence.scheme == IdScheme::current && !diff.root_cause.empty();
  return evidence.cause.class_name + "\n" + (by_root ? diff.root_cause : diff.cause);
}

}  // namespace capuchin
