#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/code/build_hashes.h"
#include "model/code/coverage.h"
#include "model/finding.h"
#include "model/limits.h"
#include "model/screen_map.h"
#include "model/statistics.h"
#include "model/wall.h"
#include "oracles/severity.h"

namespace capuchin {

struct AppIdentity {
  std::string package;
  std::string sha256;
  bool on_phone = false;  // it ran on one, where views have the names that accessibility gives them
};

struct Seconds {
  double startup = 0;
  double exploring = 0;
  double triage = 0;
};

// A rule of the user's that never matched, or whose steps failed.
struct RuleTrouble {
  std::string rule;
  std::string problem;
  Thumbnail screen;  // on which it failed, or that came closest; has no activity if there was none
  bool never_matched = false;
};

enum class RecheckState : std::uint8_t { still_there, fixed, not_checked };

// What has become of a finding of the baseline.
struct Recheck {
  std::string id;
  FindingKind kind = FindingKind::crash;
  std::string exception;
  RecheckState state = RecheckState::not_checked;
  std::string why;     // it could not be checked
  std::string id_now;  // of the finding that it is in this build, if it is still there
};

// All that a run has to tell. docs/reference/report.md describes its JSON form.
struct Report {
  AppIdentity app;
  int api_level = 0;  // of the embedded device; 0 for a run on real phones
  std::uint64_t seed = 0;
  std::vector<std::string> strategies;
  bool launched = false;
  bool interrupted = false;
  std::string reason;  // why there is no verdict; empty if the app was tested
  std::uint64_t events = 0;
  Seconds seconds;
  Coverage coverage;
  std::vector<Finding> findings;
  Limits limits;
  std::vector<EndpointUse> endpoints;
  OutOfReach out_of_reach;
  std::string first_screen;  // PNG; may be empty
  ScreenMap map;
  std::vector<RuleTrouble> rule_troubles;
  std::optional<std::vector<Recheck>> baseline;
  std::vector<Sequence> sequences;               // for a later run to start from
  std::map<std::string, Statistics> statistics;  // by strategy
  std::vector<Explored> explored;
  std::vector<Wall> walls;
  BuildHashes hashes;  // for a later run to tell what has changed
};

enum class FailOn : std::uint8_t { error, warning, user, confirmed, likely, never };

enum class ExitCode : std::uint8_t { passed = 0, bugs_found = 1, bad_input = 2, no_verdict = 3 };

// Whether the finding makes the run fail.
bool counts(const Finding& finding, FailOn level);

// Whether it is listed apart, since no user or other app was seen to cause it.
bool is_set_apart(const Finding& finding, FailOn level);

// The new errors first, and the confirmed ones first among equals.
void sort_by_gravity(std::vector<Finding>& findings);

ExitCode exit_code(const Report& report, FailOn level);

}  // namespace capuchin
