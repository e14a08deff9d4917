#include "report/output_folder.h"
#include "unit/campaign/fixture.h"

namespace capuchin {
namespace {

using testing::HasSubstr;

class BaselineTest : public CampaignTest {
 protected:
  void take_as_baseline(const fakes::App& app) {
    const TemporaryFolder folder;
    OutputFolder(folder.path()).write(run(app, {.app = {.sha256 = "old"}}));
    config.baseline = read_baseline(folder.path());
  }

  // The notes app, but for the last page.
  static fakes::App with_account(const std::function<Widgets(AppState&)>& page) {
    return [page](AppState& state) {
      return state.page() == "Account" ? page(state) : fakes::notes_app(state);
    };
  }

  static Recheck state_in(const Report& report) {
    return report.baseline.value_or(std::vector<Recheck>()).at(0);
  }
};

TEST_F(BaselineTest, AKnownBugIsReplayedFirstAndDoesNotFail) {
  take_as_baseline(fakes::notes_app);
  config.events = 1;
  const Report report = run(fakes::notes_app);
  EXPECT_EQ(state_in(report).state, RecheckState::still_there);
  EXPECT_TRUE(report.findings.at(0).known);
  EXPECT_EQ(code(report), ExitCode::passed);
}

TEST_F(BaselineTest, AnotherLevelCanShowThatABugIsKnownButNotThatItIsFixed) {
  take_as_baseline(fakes::notes_app);
  config.events = 1;
  config.phones.front().api_level = 37;
  const Report report = run(fakes::notes_app);
  EXPECT_EQ(state_in(report).state, RecheckState::still_there);
  EXPECT_EQ(report.findings.at(0).sequence.device.api_level, 37);

  const Recheck gone =
      state_in(run(with_account([](AppState&) { return Widgets{{"Name"}, {"Save", [] {}}}; })));
  EXPECT_EQ(gone.state, RecheckState::not_checked);
  EXPECT_THAT(gone.why, HasSubstr("found on 35"));
}

TEST_F(BaselineTest, OnlyABugWhoseStepsAllRunIsFixed) {
  take_as_baseline(fakes::notes_app);
  config.events = 1;
  EXPECT_EQ(state_in(run(with_account([](AppState&) {
              return Widgets{{"Name"}, {"Save", [] {}}};
            }))).state,
            RecheckState::fixed);

  const Recheck renamed =
      state_in(run(with_account([](AppState&) { return Widgets{{"Name"}, {"Store", [] {}}}; })));
  EXPECT_EQ(renamed.state, RecheckState::not_checked);
  EXPECT_THAT(renamed.why, HasSubstr("step 6 (Tap \"Save\") can no longer"));

  const Report other = run(with_account([](AppState& state) {
    return Widgets{{"Name"}, {"Save", [&state] { state.crash_in("check"); }}};
  }));
  EXPECT_EQ(state_in(other).state, RecheckState::not_checked);
  EXPECT_EQ(code(other), ExitCode::bugs_found);
}

TEST_F(BaselineTest, AKnownBugIsNeitherConfirmedNorShortenedAgain) {
  take_as_baseline(fakes::notes_app);
  devices = 0;
  const Report report = run(fakes::notes_app);
  EXPECT_EQ(devices, 1);
  EXPECT_EQ(report.findings.at(0).verdict, Verdict::confirmed);
  EXPECT_EQ(report.findings.at(0).sequence, config.baseline->findings.at(0).sequence);
}

TEST_F(BaselineTest, ABugThatHasMovedIsKnownByItsStepsAndLeavesItsIdToNoOther) {
  const auto app = [](const std::string& old_place, const std::string& new_place) {
    return [=](AppState& state) {
      const auto crash = [&state](const std::string& place, const std::string& message) {
        if (place.empty()) return;
        state.crash_in(place);
        state.crash->chain[0].message = message;
      };
      return Widgets{{"Old", [=] { crash(old_place, "old"); }},
                     {"New", [=] { crash(new_place, "new"); }}};
    };
  };
  take_as_baseline(app("first", ""));
  const Report report = run(app("second", "first"));
  ASSERT_EQ(report.findings.size(), 2);
  for (const Finding& finding : report.findings)
    EXPECT_EQ(finding.known, finding.signature.message == "old");
  EXPECT_EQ(state_in(report).state, RecheckState::still_there);
}

TEST_F(BaselineTest, ABugThatTheBaselineMissedIsNewOnlyIfItsStepsRunSomethingChanged) {
  config.events = 1;
  take_as_baseline(fakes::notes_app);
  config.events = 600;
  EXPECT_EQ(code(run(fakes::notes_app, {.app = {.sha256 = "old"}})), ExitCode::passed);
  for (const bool unchanged : {true, false}) {
    is_unchanged = [=](ByteView, const BuildHashes& old) { return unchanged && old.contains(2); };
    EXPECT_EQ(run(fakes::notes_app, {.app = {.sha256 = "new"}}).findings.at(0).known, unchanged);
  }
}

TEST_F(BaselineTest, ABugThatNeededAMalformedIntentIsNewOnceAUserMeetsIt) {
  take_as_baseline(fakes::notes_app);
  std::vector<Event>& steps = config.baseline->findings.at(0).sequence.events;
  steps.insert(steps.begin(), {.kind = EventKind::intent,
                               .intent = {.component = "org.example.Main", .verbatim = true}});
  EXPECT_EQ(code(run(fakes::notes_app)), ExitCode::bugs_found);
}

TEST_F(BaselineTest, AnIdOfFormat1StillSuppresses) {
  const fakes::App app = [](AppState& state) {
    return Widgets{{"Boom", [&state] { state.crash_in("lambda$onCreate$0"); }}};
  };
  const Signature signature = run(app).findings.at(0).signature;
  // The SHA-256 of "crash", the exception's class and the method, each on a line.
  EXPECT_THAT(signature.former_ids, testing::ElementsAre("020531f0"));
  config.suppressions = {{"020531f0", "ticket 12"}};
  EXPECT_EQ(code(run(app)), ExitCode::passed);
}

TEST_F(BaselineTest, ItsSequencesGetFurtherThanAFreshRun) {
  const fakes::App locked = [](AppState& state) {
    if (state.page() == "Hidden") return Widgets{{"Inside", [] {}}};
    return Widgets{{"Code"}, {"Go", [&state] {
                                if (state.values["Code"] == "sesame") state.open("Hidden");
                              }}};
  };
  EXPECT_EQ(run(locked).coverage.activities.covered, 1);
  config.rules.inputs = {{Pattern::glob("Code"), "sesame"}};
  take_as_baseline(locked);
  config.rules = {};
  EXPECT_EQ(run(locked).coverage.activities.covered, 2);
}

TEST_F(BaselineTest, AKnownCrashAtTheStartDoesNotPass) {
  const fakes::App broken = [](AppState& state) {
    state.crash_in("start");
    return Widgets();
  };
  take_as_baseline(broken);
  EXPECT_EQ(code(run(broken)), ExitCode::no_verdict);
}

TEST_F(BaselineTest, ASuppressionHoldsUntilItExpires) {
  config.suppressions = {{run(fakes::notes_app).findings.at(0).signature.id, "ticket 12"}};
  EXPECT_EQ(code(run(fakes::notes_app)), ExitCode::passed);
  config.suppressions[0].expired = true;
  EXPECT_EQ(code(run(fakes::notes_app)), ExitCode::bugs_found);
}

}  // namespace
}  // namespace capuchin
