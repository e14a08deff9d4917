#include "report/export/export.h"

#include <gmock/gmock.h>

#include <array>

#include "base/error.h"
#include "base/file.h"
#include "base/process.h"
#include "unit/report/sample.h"

namespace capuchin {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

SavedFinding saved_with(std::vector<Event> events) {
  return {.app = {"org.example"},
          .sequence = {.entry = {.component = "org.example.Main"}, .events = std::move(events)}};
}

Event typing(const std::string& text) {
  return {.kind = EventKind::type,
          .target = Selector{.id = "name", .label = "a\nreboot", .bounds = {0, 0, 20, 40}},
          .text = text};
}

using Writer = Exported (*)(const SavedFinding&);
constexpr std::array<Writer, 5> all_formats{export_maestro, export_robo, export_adb, export_monkey,
                                            export_uiautomator};

SavedFinding finding_of(FindingKind kind, std::string message, std::vector<Event> events = {}) {
  SavedFinding saved = saved_with(std::move(events));
  saved.id = "0123abcd";
  saved.kind = kind;
  saved.message = std::move(message);
  return saved;
}

std::string refusal(Writer write, const SavedFinding& saved) {
  try {
    write(saved);
  } catch (const BadInput& error) {
    return error.what();
  }
  return "exported";
}

// This adb runs its line in a shell, as a phone does.
ProcessResult run_adb_script(const SavedFinding& saved, const std::string& log = "") {
  const std::string stand_ins = R"sh(adb() { eval "$2"; }
wm() { :; }; pm() { :; }; am() { :; }; sleep() { :; }
logcat() { [ "$3" = -c ] || echo "$LOG"; }
input() { [ "$1" != text ] || printf '%s|' "$@"; }
)sh";
  const TemporaryFolder folder;
  write_file(folder.path() / "run.sh", stand_ins + export_adb(saved).text);
  return run_process({.arguments = {"sh", folder.path() / "run.sh"},
                      .environment = {"PATH=/usr/bin:/bin", "WORD=o'pen", "LOG=" + log}},
                     std::chrono::minutes(1));
}

TEST(Export, EveryFormatSaysWhatItCannotExpress) {
  const SavedFinding saved = saved_with(sample_report().findings[0].sequence.events);
  for (const Writer write : all_formats) {
    const Exported exported = write(saved);
    EXPECT_THAT(exported.warnings,
                Contains(HasSubstr("step 8 (Roll and press the trackball) cannot")));
    EXPECT_THAT(exported.warnings, Contains(HasSubstr("depends on timing")));
    EXPECT_THAT(exported.text, testing::ContainsRegex("Written by Capuchin [0-9]"));
    EXPECT_THAT(exported.text, HasSubstr("WARNING: step 8"));
    EXPECT_THAT(exported.text, Not(HasSubstr("\x1b")));
  }
}

TEST(Export, TextReachesThePhoneAsItIsThroughBothShells) {
  const std::string text = R"sh(it's "$(false)" `a` \ * ; ${HOME} ##[a])sh";
  SavedFinding saved = saved_with({typing(text + "${WORD}")});
  saved.sequence.device.provisions.secrets = {"WORD"};
  EXPECT_EQ(run_adb_script(saved).output, "text|" + text + "o'pen|");
  EXPECT_THAT(export_adb(saved_with({typing("Zoë")})).warnings, Contains(HasSubstr("cannot")));
}

TEST(Export, NoFormatHoldsACommandToACiSystem) {
  const Event link{.kind = EventKind::intent,
                   .intent = {.action = "android.intent.action.VIEW", .data = "x:\n::error::a"}};
  for (const Writer write : all_formats) {
    const std::string text = write(saved_with({typing("##vso[a] ##vso(a)"), link})).text;
    EXPECT_THAT(text, Not(HasSubstr("##vso[")));
    EXPECT_THAT(text, Not(HasSubstr("\n::")));
  }
}

TEST(Export, ScriptsFailIfTheLogTellsOfTheirKindOfFailure) {
  const std::string crashed = "E AndroidRuntime: Process: org.example, PID: 7";
  const std::string hung = "E ActivityManager: ANR in org.example (org.example/.Main)";
  const SavedFinding crash = finding_of(FindingKind::crash, "");
  const SavedFinding hang = finding_of(FindingKind::hang, "");
  EXPECT_EQ(run_adb_script(crash, crashed).status, 1);
  EXPECT_EQ(run_adb_script(crash, "Process: other").status, 0);
  EXPECT_EQ(run_adb_script(hang, hung).status, 1);
  EXPECT_EQ(run_adb_script(hang).status, 0);
  EXPECT_THAT(export_uiautomator(hang).text, HasSubstr(R"(log.contains("ANR in org.example"))"));
}

TEST(Export, ALostTextIsAssertedOrTheFormatIsRefused) {
  SavedFinding saved =
      finding_of(FindingKind::data_loss, R"("name" in Main should still be "1+1", but is empty)",
                 {typing("1+1"), Event::kill(), Event::launch()});
  EXPECT_THAT(export_maestro(saved).text,
              testing::EndsWith("- assertVisible:\n    id: \"name\"\n    text: \"1\\\\+1\"\n"));
  EXPECT_THAT(export_robo(saved).text, HasSubstr(R"("textRegex":"(?is)1\\+1")"));
  EXPECT_THAT(export_uiautomator(saved).text, HasSubstr(", true, visible);"));
  for (const Writer write : {export_adb, export_monkey})
    EXPECT_THAT(refusal(write, saved), HasSubstr("which this format cannot check"));
  saved.sequence.events.push_back(Event::configure({.dark = true}));
  EXPECT_THAT(refusal(export_maestro, saved), HasSubstr("cannot express step 4"));
}

TEST(Export, OfALongLostTextTheStartIsAsserted) {
  const std::string start(40, 'a');
  const SavedFinding saved =
      finding_of(FindingKind::data_loss,
                 R"("name" in Main should still be ")" + start + R"(...", but is empty)",
                 {typing(start + "b")});
  EXPECT_THAT(export_maestro(saved).text, HasSubstr("text: \"" + start + ".*\""));
}

TEST(Export, AUsersAssertionIsAssertedAgain) {
  const auto flow = [](const char* claim) {
    return export_maestro(finding_of(FindingKind::assertion, claim)).text;
  };
  EXPECT_THAT(flow("#send must be visible on Main"),
              testing::EndsWith("- assertVisible:\n    id: \"send\"\n"));
  EXPECT_THAT(flow(R"("Err*" must not be visible on a screen)"),
              testing::EndsWith("- assertNotVisible:\n    text: \"Err.*\"\n"
                                "- assertNotVisible:\n    id: \"Err.*\"\n"));
}

TEST(Export, WhatNoAssertionTellsIsRefusedInEveryFormat) {
  for (const SavedFinding& saved :
       {finding_of(FindingKind::data_loss, "The page of Main should still show, but it has closed"),
        finding_of(FindingKind::logic, R"(Without the inserted steps "a" appears)"),
        finding_of(FindingKind::assertion, "the Button must be visible on Main")}) {
    for (const Writer write : all_formats)
      EXPECT_THAT(refusal(write, saved), HasSubstr("finding 0123abcd cannot be exported"));
  }
}

TEST(Export, AMonkeyScriptAvoidsItsParsersTraps) {
  const Exported exported =
      export_monkey(saved_with({typing("abc"),
                                typing("a,b"),
                                typing("Tap"),
                                {.kind = EventKind::long_press, .points = {{7, 8}}}}));
  EXPECT_THAT(exported.text,
              testing::StartsWith("type= raw events\ncount= 1\nspeed= 1.0\nstart data >>\n"));
  EXPECT_THAT(exported.text, HasSubstr("\nDispatchString(abc)\n"));
  EXPECT_THAT(exported.text, HasSubstr("\nTap(7,8,1000)\n"));
  EXPECT_THAT(exported.text, Not(testing::ContainsRegex("#[^\n]*\\(")));
  EXPECT_EQ(exported.warnings.size(), 2);
}

TEST(Export, MaestroGetsNoPatternAndNoScriptFromTheApp) {
  const Event tap{.kind = EventKind::tap, .target = Selector{.label = "1+1 ${a}"}};
  const std::string flow = export_maestro(saved_with({tap, typing("${b}")})).text;
  EXPECT_THAT(flow, HasSubstr(R"(text: "1\\+1 \\$\\{a\\}")"));
  EXPECT_THAT(flow, HasSubstr(R"(inputText: "\\${b}")"));
}

TEST(Export, JavaGetsNoEscapeThatEndsAComment) {
  const std::string code = export_uiautomator(saved_with({typing("\\u000a\"")})).text;
  EXPECT_THAT(code, HasSubstr(R"(.setText("\\u000a\"");)"));
  EXPECT_THAT(code, Not(testing::ContainsRegex("// [^\n]*\\\\")));
}

}  // namespace
}  // namespace capuchin
