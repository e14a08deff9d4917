
#include "report/json.h"
#include "saved/file.h"
#include "saved/union.h"
#include "saved/verdict.h"
#include "unit/campaign/fixture.h"

namespace capuchin {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class SavingTest : public CampaignTest {
 protected:
  SavingTest() {
    keep = [this](SavedRun& run) { files.push_back(encoded(run)); };
  }

  SavedRun saved_run_of(const fakes::App& app) {
    run(app);
    return decoded(files.back());
  }

  std::vector<std::string> files;
};

// Each of its buttons crashes in a way of its own.
Widgets minefield(AppState& state) {
  Widgets widgets;
  for (const std::string name : {"a", "b", "c", "d"})
    widgets.push_back({name, [&state, name] { state.crash_in(name); }});
  return widgets;
}

std::string reason_of(SavedRun run) {
  judge_progress(run);
  return run.report.reason;
}

TEST_F(SavingTest, AllOfAReportComesBack) {
  const Report report = run(fakes::notes_app);
  SavedRun read = decoded(files.back());
  read.report.coverage.own = report.coverage.own;  // the fake has no marks
  EXPECT_EQ(report_json(read.report), report_json(report));
  EXPECT_EQ(encoded(read), files.back());
}

TEST_F(SavingTest, APrefixComesBackWithItsKindsOfScreen) {
  SavedRun whole = saved_run_of(fakes::notes_app);
  std::vector<StateHashes>& hashes = whole.exploration.prefixes.at(0).hashes;
  hashes.at(0).screen_kind = ScreenKind::request;
  EXPECT_EQ(decoded(encoded(whole)).exploration.prefixes.at(0).hashes, hashes);
}

TEST_F(SavingTest, ACrashThatWasOnlyMetIsTriagedByTheNextRun) {
  config.earlier = saved_run_of(interrupted_app(2));
  ASSERT_FALSE(config.earlier->report.findings.at(0).triaged);

  interruptions = 0;
  config.events = 1;
  const Report report = run(interrupted_app(0), {.events = 600});
  EXPECT_EQ(report.events, 600);
  EXPECT_EQ(report.findings.at(0).verdict, Verdict::confirmed);
  EXPECT_EQ(report.findings.at(0).sequence.events.size(), 1);
}

TEST_F(SavingTest, WithTheModelARunTriesWhatTheOneBeforeDidNot) {
  constexpr int buttons = 8;
  std::set<int> pressed;
  const fakes::App app = [&](AppState& /*state*/) {
    Widgets widgets;
    for (int button = 0; button < buttons; ++button)
      widgets.push_back({std::string(1, static_cast<char>('a' + button)),
                         [&, button] { pressed.insert(button); }});
    return widgets;
  };
  // Each run has the same seed, so without the model all would press the same.
  config = {.events = 4, .strategies = {"guided"}};
  for (int leg = 0; leg < buttons; ++leg) config.earlier = without_tallies(saved_run_of(app));
  EXPECT_EQ(pressed.size(), buttons);
}

TEST_F(SavingTest, ASearchThatIsResumedAgainAndAgainComesToItsEnd) {
  for (const std::string strategy : {"systematic", "concolic"}) {
    const auto events_in_legs_of = [&](std::uint64_t leg) {
      config = {.strategies = {strategy}, .options = {{{"--depth", {{"", 2}}}}}};
      for (Report before; before.events < 5000; before = config.earlier->report) {
        config.events = before.events + leg;
        run(fakes::notes_app, {.events = before.events});
        config.earlier = decoded(files.back());
        if (config.earlier->report.events < config.events) break;
      }
      return config.earlier->report.events;
    };
    const std::uint64_t at_once = events_in_legs_of(5000);
    EXPECT_GT(at_once, 50) << strategy;
    // Each leg takes again the sequence that the one before was cut short in.
    EXPECT_THAT(events_in_legs_of(20),
                testing::AllOf(testing::Ge(at_once), testing::Le(at_once * 5 / 4)))
        << strategy;
  }
}

TEST_F(SavingTest, ShardsDivideTheSystematicSearchAndMergeToAllOfIt) {
  config = {.events = 500,
            .strategies = {"systematic"},
            .options = {{{"--depth", {{"", 1}}}}},
            .shard = {1, 2}};
  const SavedRun first = saved_run_of(minefield);
  config.shard = {2, 2};
  const SavedRun second = saved_run_of(minefield);
  EXPECT_GT(first.report.findings.size() * second.report.findings.size(), 0);
  EXPECT_EQ(first.report.findings.size() + second.report.findings.size(), 4);
  EXPECT_EQ(reason_of(first), "the run lacks shard 2/2");

  Union both(first);
  both.add(second);
  const SavedRun merged = std::move(both).result();
  EXPECT_EQ(merged.report.findings.size(), 4);
  EXPECT_EQ(merged.report.events, first.report.events + second.report.events);
  EXPECT_EQ(merged.report.map.size(), 2);  // with the menu
  EXPECT_EQ(reason_of(merged), "");
}

TEST_F(SavingTest, AMergeKeepsTheBestWayToABug) {
  const SavedRun good = saved_run_of(fakes::notes_app);
  SavedRun poor = good;
  poor.report.findings.at(0).verdict = Verdict::likely;
  poor.report.rule_troubles = {{.rule = "login", .never_matched = true}, {.rule = "other"}};
  Union both(poor);
  SavedRun matching = good;
  matching.exploration.matched_rules = {"login", "other"};
  both.add(matching);
  poor.report.app.sha256 = "other";
  EXPECT_THAT([&] { both.add(poor); }, ThrowsMessage<BadInput>(HasSubstr("another build")));

  const Report merged = std::move(both).result().report;
  ASSERT_EQ(merged.findings.size(), 1);
  EXPECT_EQ(merged.findings[0].verdict, Verdict::confirmed);
  EXPECT_EQ(merged.findings[0].count, 2 * good.report.findings[0].count);
  ASSERT_EQ(merged.rule_troubles.size(), 1);
  EXPECT_EQ(merged.rule_troubles[0].rule, "other");
}

TEST_F(SavingTest, ARunThatCannotBeSavedEnds) {
  config.events = UINT64_MAX;
  keep = [](SavedRun&) { throw Error("the disk is full"); };
  EXPECT_THAT([&] { run(fakes::notes_app); }, ThrowsMessage<Error>(HasSubstr("the disk is full")));
}

TEST(Marks, UniteBranchByBranch) {
  const ClassOutline outline{"a.B", "B.java", {{"c", "()V", {3, 4}, {3, 3}}}};
  Coverage coverage{.marks = {{outline}, {{true, false}, {true}, {true, false}}}};
  coverage.marks.unite({{outline},
                        {{true, true}, {true}, {false, true}},
                        Marks{{true, false}, {true}, {false, false}}});
  coverage.count_marks();
  EXPECT_EQ(coverage.classes.at(0).lines.at(3).branches, (Ratio{2, 2}));
  EXPECT_EQ(coverage.by_calls_alone.value_or(CodeCoverage()).lines, (Ratio{1, 2}));
}

}  // namespace
}  // namespace capuchin
