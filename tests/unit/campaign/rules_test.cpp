#include "unit/campaign/fixture.h"

namespace capuchin {
namespace {

using testing::HasSubstr;

ViewPattern view(std::string_view name) { return {.name = Pattern::glob(name)}; }
ScreenPattern screen(std::string_view name) { return {.activity = Pattern::glob(name)}; }
ScriptStep tap(std::string_view name) {
  return {.origin = "line 1", .event = {.kind = EventKind::tap}, .view = view(name)};
}

using RulesTest = CampaignTest;

TEST_F(RulesTest, StepsRunEachTimeThatTheirScreenAppears) {
  int most_logins = 0;
  int logins = 0;
  const fakes::App app = [&](AppState& state) {
    if (state.values.empty()) logins = 0;
    state.values.try_emplace("started");
    if (state.page() == "Home") return Widgets{{"Log out", [&state] { state.pages = {"Main"}; }}};
    return Widgets{{"Code"}, {"Go", [&] {
                                if (std::exchange(state.values["Code"], "") != "a secret") return;
                                most_logins = std::max(most_logins, ++logins);
                                state.pages = {"Home"};
                              }}};
  };
  const ScriptStep type{.event = {.kind = EventKind::type, .text = "a secret"},
                        .view = view("Code")};
  config.rules.reactions = {{"login", screen("Main"), {type, tap("Go")}, 3}};
  EXPECT_THAT(run(app).rule_troubles, testing::IsEmpty());
  EXPECT_EQ(most_logins, 3);
}

TEST_F(RulesTest, NoStrategyTouchesABannedViewOrGoesOnFromABannedScreen) {
  int offences = 0;
  const fakes::App app = [&](AppState& state) {
    if (state.page() == "Shop") return Widgets{{"Buy", [&] { ++offences; }}};
    return Widgets{{"Log out", [&] { ++offences; }}, {"Shop", [&state] { state.open("Shop"); }}};
  };
  for (const std::string& strategy : strategy_names()) {
    config.strategies = {strategy};
    config.rules = {};
    run(app);
    EXPECT_GT(std::exchange(offences, 0), 0) << strategy;
    config.rules = {.kept_views = {{"view", view("log *")}},
                    .kept_screens = {{"screen", screen("Shop")}}};
    EXPECT_THAT(run(app).rule_troubles, testing::IsEmpty());
    EXPECT_EQ(offences, 0) << strategy;
  }
}

TEST_F(RulesTest, AnAddressIsTypedOnlyIfTheUserHasGivenIt) {
  std::set<std::string> typed;
  const fakes::App app = [&](AppState& state) {
    return Widgets{{"Server"}, {"Go", [&] { typed.insert(state.values["Server"]); }}};
  };
  const ScriptStep type{.event = {.kind = EventKind::type, .text = "https://staging.test"},
                        .view = view("Server")};
  config.rules.reactions = {{"start", std::nullopt, {type, tap("Go")}}};
  config.rules.typable_addresses.emplace();
  run(app);
  EXPECT_THAT(typed, testing::Contains("https://example.com.invalid/"));
  EXPECT_THAT(typed, testing::Not(testing::Contains("https://staging.test")));
  config.rules.typable_addresses = {{"https://staging.test"}};
  run(app);
  EXPECT_THAT(typed, testing::Contains("https://staging.test"));
}

TEST_F(RulesTest, ARuleThatNeverMatchedIsGivenTheClosestScreen) {
  config.rules.kept_views = {{"typo", view("Setings")}};
  const RuleTrouble trouble = run(fakes::notes_app).rule_troubles.at(0);
  EXPECT_EQ(trouble.problem, "it never matched; did you mean \"Settings\"?");
  EXPECT_EQ(trouble.screen.activity, "org.example.Menu");
}

TEST_F(RulesTest, AFailedStepIsGivenItsScreenAndEndsTheRunOnlyIfEssential) {
  config.events = 20;  // too few to find the app's crash
  config.rules.reactions = {{.name = "start", .steps = {tap("About"), tap("Missing")}}};
  const Report report = run(fakes::notes_app);
  EXPECT_THAT(report.rule_troubles.at(0).problem, HasSubstr("\"Missing\" is not on the screen"));
  EXPECT_EQ(report.rule_troubles.at(0).screen.png, "About");
  EXPECT_EQ(code(report), ExitCode::passed);
  config.rules.reactions[0].essential = true;
  EXPECT_EQ(code(run(fakes::notes_app)), ExitCode::no_verdict);
}

TEST_F(RulesTest, AViewThatComesLateOrIsScrolledAwayBreaksNoAssertion) {
  const auto app_taking = [](std::uint32_t millis) -> fakes::App {
    return [millis](AppState& state) {
      Widgets rows(state.waited_millis < millis ? 1 : 40, {"Row", [] {}});
      if (rows.size() > 1) rows[0].label = "Total";
      return rows;
    };
  };
  config.rules.assertions = {{"total", screen("Main"), view("Total")}};
  EXPECT_EQ(code(run(app_taking(4000))), ExitCode::passed);
  const Report report = run(app_taking(3'600'000));
  EXPECT_EQ(report.findings.at(0).signature.violation.kind, FindingKind::assertion);
  EXPECT_EQ(code(report), ExitCode::bugs_found);
}

TEST_F(RulesTest, ARunThatGotTooLittleDoneHasNoVerdict) {
  config = {.events = 5, .min_coverage = 1};
  EXPECT_EQ(code(run(fakes::notes_app)), ExitCode::passed);
  config.min_coverage = 50;
  config.rules.required_screens = {{"required", screen("Hidden")}};
  EXPECT_THAT(run(fakes::notes_app).reason,
              testing::MatchesRegex(
                  "the run never reached Hidden, and covered .% of lines, where 50% is required"));
}

TEST_F(RulesTest, TheReportPicturesEachStepAndEachScreen) {
  const Report report = run(fakes::notes_app);
  EXPECT_EQ(report.findings.at(0).step_screenshots.back().png, "Account");
  EXPECT_EQ(report.findings.at(0).log, "on Account\n");
  const auto page = std::ranges::find(report.map, "Settings",
                                      [](const MapPage& each) { return each.thumbnail.png; });
  ASSERT_NE(page, report.map.end());
  EXPECT_EQ(report.map.at(page->parent.value_or(0)).thumbnail.activity, "org.example.Menu");
}

}  // namespace
}  // namespace capuchin
