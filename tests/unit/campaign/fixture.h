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
    const Surroundings world{
        .make_device =
            [&](const auto&, const auto&, DeviceRole /*role*/) {
              return std::make_unique<fakes::FakeDevice>(app);
            },
        .interruptions = [this] { return interruptions.load(); },
        .measure = [](const ProbeHits& hits,
                      Coverage& coverage) { coverage.own.lines = {hits.moments.size(), 100}; },
        .save = [this](const Report& so_far) { saved.push_back(so_far); },
        .keep = keep,
        .status = status};
    return run_campaign(subject, plan, world, heading);
  }

  // An app whose one button crashes, and that the user interrupts when it has.
  fakes::App interrupted_app(int times) {
    return [this, times](AppState& state) {
      if (state.crash) interruptions = times;
      return Widgets{{"Boom", [&state] { state.crash_in("boom"); }}};
    };
  }

  static ExitCode code(const Report& report) { return exit_code(report, FailOn::confirmed); }

  Subject subject{fakes::app_code(),
                  {{.component = "org.example.Main"}},
                  {"org.example.Main", "org.example.Hidden"}};
  Plan plan{.events = 600};
  std::atomic<int> interruptions = 0;
  std::vector<Report> saved;
  std::function<void(SavedRun&)> keep;
};

}  // namespace capuchin
