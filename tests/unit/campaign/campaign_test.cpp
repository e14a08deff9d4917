#include "campaign/campaign.h"

#include <latch>

#include "report/json.h"
#include "unit/campaign/fixture.h"

namespace capuchin {
namespace {

using testing::HasSubstr;

TEST_F(CampaignTest, FindsShortensAndConfirms) {
  const Report report = run(fakes::notes_app);
  EXPECT_TRUE(report.launched);
  EXPECT_EQ(report.events, 600);
  EXPECT_EQ(report.coverage.activities, (Ratio{1, 2}));
  ASSERT_EQ(report.findings.size(), 1);
  // Menu, Settings, scroll, Account, type, Save.
  EXPECT_EQ(report.findings[0].sequence.events.size(), 6);
  EXPECT_EQ(report.findings[0].screenshot, "Account");
  EXPECT_EQ(code(report), ExitCode::bugs_found);
}

TEST_F(CampaignTest, ALongRunHasItsVerdictsBeforeItEnds) {
  config.events = 8000;
  EXPECT_EQ(run(fakes::notes_app).events, 8000);
  EXPECT_LT(saved.at(0).events, 8000);
  EXPECT_EQ(saved.at(0).findings.at(0).verdict, Verdict::confirmed);
}

TEST_F(CampaignTest, ExploringGoesOnWhileAnErrorIsConfirmed) {
  confirms_beside = true;
  std::latch has_gone_on(1);
  std::atomic<int> starts = 0;
  std::atomic<int> screens = 0;
  const Report report = run([&](AppState& state) {
    // The second device to start the app for the first time is the fresh one.
    if (state.installs == 1 && state.values.try_emplace("counted").second && ++starts == 2)
      has_gone_on.wait();
    if (++screens == 500) has_gone_on.count_down();
    return Widgets{{"Boom", [&state] { state.crash_in("boom"); }}};
  });
  EXPECT_EQ(report.events, 600);
  EXPECT_EQ(report.findings.at(0).verdict, Verdict::confirmed);
  EXPECT_EQ(devices, 2);
}

TEST_F(CampaignTest, OnlyErrorsHaveAFreshDeviceEach) {
  const Report report = run([](AppState& state) {
    Widgets widgets;
    for (const std::string name : {"a", "b", "c"}) {
      widgets.push_back({"Crash " + name, [&state, name] { state.crash_in(name); }});
      widgets.push_back({"Exit " + name, [&state, name] {
                           state.violations = {
                               {.kind = FindingKind::exit,
                                .chain = {{"Exit", "", {{"org.example.App", name, "", 7, true}}}}}};
                         }});
    }
    return widgets;
  });
  ASSERT_EQ(report.findings.size(), 6);
  for (const Finding& finding : report.findings) EXPECT_EQ(finding.verdict, Verdict::confirmed);
  EXPECT_EQ(devices, 1 + 3);
}

TEST_F(CampaignTest, EndsWhenTheSearchIsComplete) {
  config = {.events = 8000,
            .jobs = 2,
            .strategies = {"systematic"},
            .options = {{{"--depth", {{"", 1}}}}}};
  const Report report = run(fakes::notes_app);
  EXPECT_LT(report.events, 8000);
  EXPECT_EQ(code(report), ExitCode::passed);
}

TEST_F(CampaignTest, RepeatsWithOneJob) {
  config.strategies = strategy_names();
  const auto untimed_json = [this] {
    Report report = run(fakes::notes_app);
    report.seconds = {};
    return report_json(report);
  };
  EXPECT_EQ(untimed_json(), untimed_json());
}

TEST_F(CampaignTest, JobsShareTheBudgetAndTheFindings) {
  config = {.events = 3000, .jobs = 3};
  const Report report = run(fakes::notes_app);
  EXPECT_EQ(report.events, 3000);
  EXPECT_EQ(report.findings.size(), 1);
}

TEST_F(CampaignTest, ACrashAtLaunchIsAFindingWithNoSteps) {
  const Report report = run([](AppState& state) {
    state.crash_in("onCreate");
    return Widgets();
  });
  EXPECT_FALSE(report.launched);
  EXPECT_TRUE(report.findings.at(0).sequence.events.empty());
  EXPECT_EQ(code(report), ExitCode::bugs_found);
}

TEST_F(CampaignTest, ALimitAtLaunchGivesNoVerdict) {
  const Report report = run([](AppState& state) {
    state.crash_in("onCreate", "native library libfoo.so");
    return Widgets();
  });
  EXPECT_THAT(report.reason, HasSubstr("libfoo.so"));
  EXPECT_TRUE(report.findings.empty());
  EXPECT_EQ(report.limits.counts().size(), 1);
  EXPECT_EQ(code(report), ExitCode::no_verdict);
}

TEST_F(CampaignTest, TheFirstScreenIsTheOneAfterTheSplash) {
  const Report report = run([](AppState& state) {
    state.pages = {state.waited_millis < 2500 ? "Splash" : "Main"};
    return state.page() == "Main" ? Widgets{{"Go", [] {}}} : Widgets();
  });
  EXPECT_EQ(report.first_screen, "Main");
  EXPECT_EQ(code(report), ExitCode::passed);
}

TEST_F(CampaignTest, AnAppThatStaysBlankHasNotPassed) {
  const Report report = run([](AppState&) { return Widgets(); });
  EXPECT_FALSE(report.launched);
  EXPECT_EQ(code(report), ExitCode::no_verdict);
}

TEST_F(CampaignTest, AServiceThatRunsHasLaunched) {
  under_test.entries = {{EntryKind::service, "org.example.Sync", Reach::forced}};
  const Report report = run([](AppState& state) {
    state.pages.clear();
    return Widgets();
  });
  EXPECT_TRUE(report.launched);
  EXPECT_EQ(code(report), ExitCode::passed);
}

TEST_F(CampaignTest, GoesOnAfterALostDevice) {
  const Report report = run([](AppState& state) {
    if (state.page() == "About") throw DeviceLost("the worker died");
    return fakes::notes_app(state);
  });
  EXPECT_EQ(report.events, 600);
  EXPECT_EQ(code(report), ExitCode::bugs_found);
}

TEST_F(CampaignTest, GivesUpOnADeviceThatCannotStartTheAppAgain) {
  const Report report = run([](AppState& state) {
    if (state.installs > 1) throw DeviceLost("the worker died");
    return fakes::notes_app(state);
  });
  EXPECT_LT(report.events, 10);
  EXPECT_EQ(code(report), ExitCode::no_verdict);
}

TEST_F(CampaignTest, AJobThatFailsLeavesNoVerdictThoughAnotherFinishes) {
  config.jobs = 2;
  std::atomic<bool> has_failed = false;
  const Report report = run([&](AppState& state) {
    if (state.installs > 2 && !has_failed.exchange(true)) throw Error("the job broke");
    return Widgets{{"Idle", [] {}}};
  });
  EXPECT_EQ(report.reason, "the job broke");
  EXPECT_EQ(code(report), ExitCode::no_verdict);
}

TEST_F(CampaignTest, ACrashThatOnlyShorteningMeetsIsReported) {
  // The script arms it each time, so only an attempt without that step comes to "unarmed".
  config.script = Sequence{.entry = under_test.entries.front(), .events = {fakes::tap("Arm")}};
  const Report report = run([](AppState& state) {
    return Widgets{{"Arm", [&state] { state.values["armed"] = "yes"; }},
                   {"Fire", [&state] {
                      state.crash_in(state.values["armed"].empty() ? "unarmed" : "armed");
                    }}};
  });
  ASSERT_EQ(report.findings.size(), 2);
  EXPECT_EQ(report.findings[1].signature.message, "unarmed");
  EXPECT_EQ(report.findings[1].found_by, "triage");
  EXPECT_EQ(report.findings[1].verdict, Verdict::confirmed);
}

TEST_F(CampaignTest, AnExitIsANoteAndExploringGoesOnAfterIt) {
  const Report report = run([](AppState& state) {
    if (state.values.contains("restarted"))
      return Widgets{{"Boom", [&state] { state.crash_in("boom"); }}};
    return Widgets{{"Restart", [&state] {
                      state.values["restarted"];
                      state.violations = {
                          {.kind = FindingKind::exit,
                           .chain = {{"Exit", "", {{"org.example.App", "restart", "", 7, true}}}}}};
                    }}};
  });
  ASSERT_EQ(report.findings.size(), 2);
  EXPECT_EQ(report.findings[0].signature.message, "boom");
  EXPECT_EQ(report.findings[1].verdict, Verdict::confirmed);
  EXPECT_EQ(severity_of(report.findings[1]), Severity::note);
}

TEST_F(CampaignTest, SaysWhyAFindingLacksPictures) {
  config.events = 5;
  bool is_picturing = false;
  keep = [&](SavedRun& so_far) {
    is_picturing = !so_far.report.findings.empty() && so_far.report.findings[0].triaged;
  };
  const Report report = run([&](AppState& state) {
    return Widgets{{is_picturing ? "Gone" : "Boom", [&state] { state.crash_in("boom"); }}};
  });
  EXPECT_THAT(report.limits.counts(),
              testing::ElementsAre(testing::Key(HasSubstr("step 1 could not be taken again"))));
}

TEST_F(CampaignTest, ALongSplashIsWaitedOutInEachEpisode) {
  config.events = 30;
  const Report report = run([](AppState& state) {
    state.pages = {state.waited_millis < 45'000 ? "Splash" : "Main"};
    return state.page() == "Main" ? Widgets{{"Go", [&state] { state.crash_in("go"); }}} : Widgets();
  });
  EXPECT_THAT(report.findings.at(0).sequence.events,
              testing::ElementsAre(testing::Field(&Event::kind, EventKind::wait),
                                   testing::Field(&Event::kind, EventKind::tap)));
}

TEST_F(CampaignTest, ARunThatASignalCutShortHasNotPassed) {
  const Report report = run([this](AppState& state) {
    if (state.installs > 2) interruptions = 1;
    return Widgets{{"Idle", [] {}}};
  });
  EXPECT_GT(report.events, 0);
  EXPECT_THAT(report.reason, HasSubstr("a signal"));
  EXPECT_EQ(code(report), ExitCode::no_verdict);
}

TEST_F(CampaignTest, OneInterruptionStillConfirms) {
  const Report report = run(interrupted_app(1));
  EXPECT_TRUE(report.interrupted);
  EXPECT_LT(report.events, 600);
  EXPECT_FALSE(saved.at(0).findings.at(0).triaged);
  EXPECT_EQ(code(report), ExitCode::bugs_found);
}

TEST_F(CampaignTest, TwoInterruptionsLeaveTheCrashUnchecked) {
  const Report report = run(interrupted_app(2));
  EXPECT_FALSE(report.findings.at(0).triaged);
  EXPECT_EQ(code(report), ExitCode::no_verdict);
}

}  // namespace
}  // namespace capuchin
