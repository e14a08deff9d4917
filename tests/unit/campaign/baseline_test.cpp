#include "report/output_folder.h"
#include "unit/campaign/fixture.h"

namespace capuchin {
namespace {

using testing::HasSubstr;

class BaselineTest : public CampaignTest {
 protected:
  void take_as_baseline(const fakes::App& app) {
    const TemporaryFolder folder;
    OutputFolder(folder.path()).write(run(app));
    plan.baseline = read_baseline(folder.path());
  }

  // The notes app, but for the last page.
  static fakes::App with_account(const std::function<Widgets(AppState&)>& page) {
    return [page](AppState& state) {
      return state.page() == "Account" ? page(state) : fakes::notes_app(state);
    };
  }

  static Recheck fate_in(const Report& report) {
    return report.baseline.value_or(std::vector<Recheck>()).at(0);
  }
};

TEST_F(BaselineTest, AKnownBugIsReplayedFirstAndDoesNotFail) {
  take_as_baseline(fakes::notes_app);
  plan.events = 1;
  const Report report = run(fakes::notes_app);
  EXPECT_EQ(fate_in(report).fate, Fate::still_there);
  EXPECT_TRUE(report.findings.at(0).known);
  EXPECT_EQ(code(report), ExitCode::passed);
}

TEST_F(BaselineTest, OnlyABugWhoseStepsAllRunIsFixed) {
  take_as_baseline(fakes::notes_app);
  plan.events = 1;
  EXPECT_EQ(
      fate_in(run(with_account([](AppState&) { return Widgets{{"Name"}, {"Save", [] {}}}; }))).fate,
      Fate::fixed);

  const Recheck renamed =
      fate_in(run(with_account([](AppState&) { return Widgets{{"Name"}, {"Store", [] {}}}; })));
  EXPECT_EQ(renamed.fate, Fate::not_checked);
  EXPECT_THAT(renamed.why, HasSubstr("step 6 (Tap \"Save\") can no longer"));

  const Report other = run(with_account([](AppState& state) {
    return Widgets{{"Name"}, {"Save", [&state] { state.crash_in("check"); }}};
  }));
  EXPECT_EQ(fate_in(other).fate, Fate::not_checked);
  EXPECT_EQ(code(other), ExitCode::bugs_found);
}

TEST_F(BaselineTest, ItsSequencesGetFurtherThanAFreshRun) {
  const fakes::App locked = [](AppState& state) {
    if (state.page() == "Hidden") return Widgets{{"Inside", [] {}}};
    return Widgets{{"Code"}, {"Go", [&state] {
                                if (state.values["Code"] == "sesame") state.open("Hidden");
                              }}};
  };
  EXPECT_EQ(run(locked).coverage.activities.covered, 1);
  plan.rules.inputs = {{Pattern::glob("Code"), "sesame"}};
  take_as_baseline(locked);
  plan.rules = {};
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
  plan.suppressions = {{run(fakes::notes_app).findings.at(0).symptom.id, "ticket 12"}};
  EXPECT_EQ(code(run(fakes::notes_app)), ExitCode::passed);
  plan.suppressions[0].expired = true;
  EXPECT_EQ(code(run(fakes::notes_app)), ExitCode::bugs_found);
}

}  // namespace
}  // namespace capuchin
