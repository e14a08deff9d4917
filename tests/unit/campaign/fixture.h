#pragma once

#include <fcntl.h>
#include <gmock/gmock.h>

#include <atomic>

#include "base/file.h"
#include "campaign/campaign.h"
#include "fakes/fake_device.h"

namespace capuchin {

using fakes::AppState;
using Widgets = std::vector<fakes::Widget>;

class CampaignTest : public testing::Test {
 protected:
  Report run(const fakes::App& app, const Report& heading = {}) {
    const Descriptor nowhere(::open("/dev/null", O_WRONLY));
    StatusLine status(nowhere.get());
    const Environment environment{
        .make_device = [&](const auto&, const auto&,
                           DeviceRole /*role*/) { return make_device(app); },
        .interruptions = [this] { return interruptions.load(); },
        .terminated = [this] { return terminated.load(); },
        .clock = [this] { return now.load(); },
        .measure = [](const ProbeHits& hits,
                      Coverage& coverage) { coverage.own.lines = {hits.moments.size(), 100}; },
        .hashes = [] { return BuildHashes{{1, 2}}; },
        .is_unchanged = is_unchanged,
        .save = [this](const Report& so_far) { saved.push_back(so_far); },
        .keep = keep,
        .confirms_beside = confirms_beside,
        .status = status};
    return run_campaign(under_test, config, environment, heading);
  }

  // The clock stands still, unless a test gives these their cost.
  std::unique_ptr<Device> make_device(const fakes::App& app) {
    ++devices;
    now = now + seconds_per_boot;
    return std::make_unique<fakes::FakeDevice>([this, app](AppState& state) {
      now = now + seconds_per_event;
      return app(state);
    });
  }

  // An app whose one button crashes, and that the user interrupts when it has.
  fakes::App interrupted_app(int times) {
    return [this, times](AppState& state) {
      if (state.crash) interruptions = times;
      return Widgets{{"Boom", [&state] { state.crash_in("boom"); }}};
    };
  }

  static ExitCode code(const Report& report) { return exit_code(report, FailOn::error); }

  AppUnderTest under_test{fakes::app_code(),
                          {{.component = "org.example.Main"}},
                          {"org.example.Main", "org.example.Hidden"}};
  RunConfig config{.events = 600};
  std::atomic<int> interruptions = 0;
  std::atomic<bool> terminated = false;
  std::atomic<double> now = 0;
  bool confirms_beside = false;  // most tests' apps are for one thread
  double seconds_per_boot = 0;
  double seconds_per_event = 0;
  std::atomic<int> devices = 0;
  std::function<bool(ByteView, const BuildHashes&)> is_unchanged;
  std::vector<Report> saved;
  std::function<void(SavedRun&)> keep;
};

}  // namespace capuchin
