#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "report/report.h"

namespace capuchin {

std::string report_json(const Report& report);

// A finding's own file, which is all that a replay needs besides the app.
std::string finding_json(const Finding& finding, const AppIdentity& app);

// The same without a bug: steps to replay, or to explore onwards from.
std::string sequence_json(const Sequence& sequence, const AppIdentity& app);

std::string sequences_json(const Report& report);
std::string hashes_json(const Report& report);
// A line for each, which is a file of steps by itself.
std::string explored_json_lines(const Report& report);

// What a replay takes from either file. A sequence has no id, and one that a person wrote may
// leave the package and the entry empty.
struct SavedFinding {
  AppIdentity app;
  std::string id;
  std::string exception;
  Sequence sequence;
  std::vector<std::optional<Fingerprint>> screens;  // on which each step was taken, where known
  FindingKind kind = FindingKind::crash;
  std::string message;
  Verdict verdict = Verdict::unlikely;
  std::vector<std::string> activities;  // on which each step was taken; empty where unknown
  std::string app_frame;
  bool minimized = false;
  Reliance reliance = Reliance::none;
};

// Throws BadInput.
SavedFinding read_finding(const std::filesystem::path& path);

// What a run takes from an earlier one.
struct Baseline {
  AppIdentity app;
  std::vector<SavedFinding> findings;  // but for those that could not fail a run
  std::vector<Sequence> sequences;
  BuildHashes hashes;
};

// `path` is a run's report or its folder. Throws BadInput.
Baseline read_baseline(const std::filesystem::path& path);

}  // namespace capuchin
