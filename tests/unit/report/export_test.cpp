#include "report/export/export.h"

#include <gmock/gmock.h>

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

TEST(Export, EveryFormatSaysWhatItCannotExpress) {
  const SavedFinding saved = saved_with(sample_report().findings[0].sequence.events);
  for (const auto write :
       {export_maestro, export_robo, export_adb, export_monkey, export_uiautomator}) {
    const Exported exported = write(saved);
    EXPECT_THAT(exported.warnings,
                Contains(HasSubstr("step 8 (Roll and press the trackball) cannot")));
    EXPECT_THAT(exported.warnings, Contains(HasSubstr("depends on timing")));
    EXPECT_THAT(exported.text, HasSubstr("WARNING: step 8"));
    EXPECT_THAT(exported.text, Not(HasSubstr("\x1b")));
  }
}

TEST(Export, TextReachesThePhoneAsItIsThroughBothShells) {
  const std::string text = R"sh(it's "$(false)" `a` \ * ; ${HOME})sh";
  SavedFinding saved = saved_with({typing(text + "${WORD}")});
  saved.sequence.device.provisions.secrets = {"WORD"};
  const TemporaryFolder folder;
  // This adb runs its line in a shell, as a phone does.
  const std::string stand_ins = R"sh(adb() { eval "$2"; }
wm() { :; }; pm() { :; }; am() { :; }
input() { [ "$1" != text ] || printf '%s|' "$@"; }
)sh";
  write_file(folder.path() / "run.sh", stand_ins + export_adb(saved).text);
  const ProcessResult result =
      run_process({.arguments = {"sh", folder.path() / "run.sh"},
                   .environment = {"PATH=/usr/bin:/bin", "PAUSE=0", "WORD=o'pen"}},
                  std::chrono::minutes(1));
  EXPECT_EQ(result.output, "text|" + text + "o'pen|");
  EXPECT_THAT(export_adb(saved_with({typing("Zoë")})).warnings, Contains(HasSubstr("cannot")));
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
