#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/fingerprint.h"
#include "model/events/sequence.h"
#include "model/servers/exchange.h"
#include "model/violation.h"

namespace capuchin {

// What tells one bug from another, and how it showed.
struct Signature {
  std::string id;
  std::string exception;
  std::string message;
  std::vector<std::string> frames;
  std::string app_frame;  // the first of the frames that is the app's own, if any
  Violation violation;
  // The ids that version 0.1 gave this bug. Users have them in baselines and suppressions.
  std::set<std::string> former_ids;

  bool is_named(const std::string& name) const { return name == id || former_ids.contains(name); }
};

enum class Verdict : std::uint8_t { confirmed, likely, unlikely, pruned };

// Only so many of a finding's last steps get a picture.
constexpr std::size_t max_pictured_steps = 24;

// The screen on which a step was taken.
struct Screenshot {
  std::string activity;
  int width = 0;
  int height = 0;
  std::string png;  // may be empty
};

// The user's word that a finding is not to fail the run.
struct Suppression {
  std::string id;
  std::string reason;
  std::string until;  // the last day, as 2030-12-31
  bool expired = false;
};

struct Finding {
  Signature signature;
  Verdict verdict = Verdict::unlikely;
  bool triaged = false;    // false if the run ended before a verdict was reached
  bool minimized = false;  // no single step can go; false if the events for that ran out
  std::string found_by;
  std::uint64_t count = 0;  // of the times that exploring met it
  Sequence sequence;
  Reliance reliance = Reliance::none;
  std::optional<std::size_t> culprit;  // of a pruned one: the step that no user can take
  std::vector<Fingerprint> screens;    // the content of the screen on which each step was taken
  std::string screenshot;              // PNG of the screen before the last step; may be empty
  std::vector<Screenshot> step_screenshots;  // for the first steps or all
  std::vector<Screenshot>
      ends;            // of a screen diff: the screen that was expected, and the one that came
  std::string log;     // the end of what the app logged on the way
  bool known = false;  // to the baseline
  // The SHA-256 of an earlier build, if the steps run nothing that has changed since that one.
  std::string unchanged_since;
  std::optional<Suppression> suppression;

  // A difference between screens is a mere guess until triage has compared the runs.
  bool is_unfounded() const { return signature.violation.diff && verdict > Verdict::likely; }
  bool is_suppressed() const { return suppression && !suppression->expired; }
};

}  // namespace capuchin
