#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/app_under_test.h"
#include "app/device_role.h"
#include "base/stopwatch.h"
#include "campaign/time_bound.h"
#include "device/device.h"
#include "report/json.h"
#include "report/report.h"
#include "report/status_line.h"
#include "saved/saved_run.h"
#include "screen/rules.h"
#include "strategies/registry.h"

namespace capuchin {

struct RunConfig {
  // Exploring ends with whichever of the two is spent first.
  std::optional<std::chrono::duration<double>> time;
  std::optional<std::uint64_t> events;
  std::uint64_t seed = 1;
  std::uint64_t variation = 0;  // of the engine's choices alone, which the app does not notice
  std::size_t jobs = 1;
  std::vector<std::string> strategies = default_strategy_names();
  bool names_strategies = false;  // the user has chosen them
  StrategyOptions options;
  bool approximate = false;  // actions take their approximate form if they have one
  Shard shard;
  std::vector<DeviceSettings> phones{1};  // which take turns
  bool on_real_phones = false;            // then each job has one of those, and events are dear
  std::vector<Sequence> seed_tests;
  std::optional<Sequence> script;  // with which every episode begins
  Rules rules;
  std::optional<Baseline> baseline;
  std::vector<Suppression> suppressions;
  std::optional<double> min_coverage;  // in per cent
  // The run to go on from. Its events and seconds count towards the budget.
  std::optional<SavedRun> earlier;

  // So many times fewer events go to triage and pictures.
  std::uint64_t budget_divisor() const { return on_real_phones ? 16 : 1; }
};

// How a campaign meets the world.
struct Environment {
  // The device asks `abandon` whether it should still be waited for.
  std::function<std::unique_ptr<Device>(const std::string& name, std::function<bool()> abandon,
                                        DeviceRole role)>
      make_device;
  // How often the user has asked to stop. Once ends exploring, and twice ends triage too.
  std::function<int()> interruptions;
  // Whether one of those was a SIGTERM, whose sender will not wait long.
  std::function<bool()> terminated = [] { return false; };
  WallClock clock = [stopwatch = Stopwatch()] { return stopwatch.seconds(); };
  // Fills in the marks of the code, and their history.
  std::function<void(const ProbeHits&, Coverage&)> measure;
  Fingerprint probe_numbering = 0;
  // Of this build. It may be empty, and may throw Error.
  std::function<BuildHashes()> hashes;
  // Whether an earlier build has all the code and resources that lie behind these probes. It may be
  // empty.
  std::function<bool(ByteView probes, const BuildHashes& earlier)> is_unchanged;
  // Is given the report as it grows, so that a killed run leaves one.
  std::function<void(const Report&)> save;
  // Is given all of the run every few seconds, and at its end. It may be empty.
  std::function<void(SavedRun&)> keep;
  // Is called only if a strategy needs it.
  std::function<Analysis(Analysis::Wanted)> analyse;
  // Whether findings are confirmed on a thread of their own while exploring goes on.
  bool confirms_beside = true;
  StatusLine& status;
};

// Starts the app, explores it and triages its crashes, adding the results to `report`. What keeps
// it from a verdict becomes the report's reason. Throws Error if the run cannot be saved.
Report run_campaign(const AppUnderTest& under_test, const RunConfig& config,
                    const Environment& environment, Report report);

}  // namespace capuchin
