#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/coverage.h"
#include "model/finding.h"
#include "model/limits.h"

namespace capuchin {

struct AppIdentity {
  std::string package;
  std::string sha256;
};

struct Seconds {
  double startup = 0;
  double exploring = 0;
  double triage = 0;
};

// All that a run has to tell. docs/report.md describes its JSON form.
struct Report {
  AppIdentity app;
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
  OutOfReach out_of_reach;
  std::string first_screen;  // PNG; may be empty
};

enum class FailOn : std::uint8_t { user, confirmed, likely, never };

enum class ExitCode : std::uint8_t { passed = 0, bugs_found = 1, bad_input = 2, no_verdict = 3 };

ExitCode exit_code(const Report& report, FailOn level);

}  // namespace capuchin
