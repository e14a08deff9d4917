#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "device/device.h"
#include "model/code/app_code.h"
#include "model/violation.h"
#include "oracles/views/screen_trace.h"

namespace capuchin {

// The gravest first.
enum class Severity : std::uint8_t { error, warning, note };

// Users have the ids of format 1 in baselines and suppressions, so those are worked out too.
enum class IdScheme : std::uint8_t { format_1, current };

// What the id of a violation may be made of.
struct Evidence {
  const Violation& violation;
  const Thrown& cause;  // the innermost with a frame in the app, else the innermost of all
  const AppCode& code;
  std::string_view activity;  // that was in front, or that failed to start
  IdScheme scheme;
};

// The inserted events of a sequence: `count` of them, from `position` on.
struct InsertedRange {
  std::size_t position = 0;
  std::size_t count = 0;
};

InsertedRange inserted_range_in(const std::vector<Event>& events);
Sequence without_inserted(Sequence steps);

// A violation, and how many of a run's steps it takes to show it.
struct Mismatch {
  Violation violation;
  std::size_t length = 0;
};

// Takes steps from a fresh install. Empty unless all were taken, and the app lived.
using RunSteps = std::function<std::optional<ScreenTrace>(const Sequence&)>;

// Knows one kind of finding. An oracle has no state, and any thread may ask it.
class Oracle {
 public:
  struct Words {
    std::string_view title;        // "Crash"
    std::string_view one;          // "crash"
    std::string_view many;         // "crashes"
    std::string_view description;  // a sentence
  };

  virtual ~Oracle() = default;

  virtual Words words() const = 0;
  // Violations with equal identities are one bug, on each visit and in the next build.
  virtual std::string identity(const Evidence& evidence) const = 0;
  // What it would be if those steps were confirmed to cause it.
  virtual Severity severity(const Violation& violation, const Sequence& steps) const = 0;

  // Looks at each step of each run. An oracle needs none if a device or a strategy reports to it.
  virtual std::optional<Violation> observe(const Screen& /*before*/,
                                           const Observation& /*after*/) const {
    return std::nullopt;
  }
  // Whether no step may follow one of its violations.
  virtual bool ends_the_episode() const { return false; }
  virtual bool can_fail_a_run() const { return true; }
  // Why the violation stays a hint however often it replays. Empty if it can be confirmed.
  virtual std::string_view doubt(const Violation& /*violation*/) const { return {}; }

  // These two are for an oracle that compares runs with and without inserted steps. The first gives
  // the steps that show what should have happened, or nothing if the insertion is not its kind.
  virtual std::optional<Sequence> control_for(const Sequence& /*steps*/) const {
    return std::nullopt;
  }
  // Finds the violation again from nothing but the steps, which have shown the screens of `taken`.
  virtual std::optional<Mismatch> recheck(const Sequence& /*steps*/, const ScreenTrace& /*taken*/,
                                          const RunSteps& /*run*/) const {
    return std::nullopt;
  }
};

// Each folder defines its own, such as `crash_oracle()`.
#define ROW(kind, name) const Oracle& kind##_oracle();
CAPUCHIN_FINDING_KINDS(ROW)
#undef ROW

const Oracle& oracle_for(FindingKind kind);

// The first that has a control for the steps' insertion, if any has.
const Oracle* oracle_comparing(const Sequence& steps);

// The identity of a violation that has a screen diff.
std::string diff_identity(const Evidence& evidence);

// An error, unless only an intent that no well-behaved app sends has caused it.
inline Severity error_unless_malformed(const Sequence& steps) {
  return steps.has_malformed_intent() ? Severity::warning : Severity::error;
}

}  // namespace capuchin
