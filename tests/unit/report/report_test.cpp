#include "report/report.h"

#include <fcntl.h>
#include <gmock/gmock.h>

#include "base/error.h"
#include "report/ci/formats.h"
#include "report/output_folder.h"
#include "report/status_line.h"
#include "report/summary.h"
#include "unit/report/sample.h"

namespace capuchin {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

// The exit codes under --fail-on user, confirmed, likely and never.
std::string exit_codes(Verdict verdict, Reach reach, const std::string& reason = "") {
  Report report = sample_report();
  report.reason = reason;
  report.findings[0].verdict = verdict;
  report.findings[0].sequence.entry.reach = reach;
  std::string codes;
  for (const FailOn level : {FailOn::user, FailOn::confirmed, FailOn::likely, FailOn::never}) {
    codes += std::to_string(static_cast<int>(exit_code(report, level)));
  }
  return codes;
}

TEST(ExitCode, FollowsTheLevel) {
  EXPECT_EQ(exit_codes(Verdict::confirmed, Reach::user), "1110");
  EXPECT_EQ(exit_codes(Verdict::confirmed, Reach::other_app), "0110");
  EXPECT_EQ(exit_codes(Verdict::confirmed, Reach::forced), "0010");
  EXPECT_EQ(exit_codes(Verdict::likely, Reach::user), "0010");
  EXPECT_EQ(exit_codes(Verdict::unlikely, Reach::user), "0000");
}

TEST(ExitCode, IsNeverAPassWithoutAVerdict) {
  EXPECT_EQ(exit_codes(Verdict::likely, Reach::user, "the worker failed"), "3313");
}

TEST(Summary, DoesNotSayOfALostDialogThatAFreshProcessKeptIt) {
  const auto words_for = [](const std::string& cause) {
    Report report = sample_report();
    report.findings[0].verdict = Verdict::likely;
    report.findings[0].signature.violation = {.kind = FindingKind::data_loss, .diff = {{cause}}};
    return summary(report, {.fail_on = FailOn::likely});
  };
  EXPECT_THAT(words_for("dialog in org.example.Main: ok"), HasSubstr("the app may mean it so"));
  EXPECT_THAT(words_for("choice in org.example.Main: form"), HasSubstr("not in a fresh process"));
}

TEST(Summary, TellsTheStepsAndHowToReplayThem) {
  const std::string text =
      summary(sample_report(), {.replay_command = "capuchin replay a.apk", .folder = "my out"});
  EXPECT_THAT(text, HasSubstr("1. Tap \"Save\" in the dialog, and go on after 0 s\n"));
  EXPECT_THAT(text, HasSubstr("3. Scroll left in the 2nd list (#notes)\n"));
  EXPECT_THAT(text, HasSubstr("7. Press Menu\n"));
  EXPECT_THAT(text, HasSubstr("9. Wait 3 s\n"));
  EXPECT_THAT(text, HasSubstr("capuchin replay a.apk 'my out/findings/3f9a1c0e.json'\n"));
  EXPECT_THAT(text, Not(HasSubstr("\x1b")));
}

TEST(Summary, GivesNewErrorsInFullAndEndsInTheVerdict) {
  Report report = sample_report();
  EXPECT_THAT(summary(report, {}), testing::EndsWith("\nFAIL: 1 new error, 0 known errors\n"));
  report.findings[0].known = true;
  EXPECT_THAT(summary(report, {}), Not(HasSubstr("Tap")));
  EXPECT_THAT(summary(report, {}), HasSubstr("  known error 3f9a1c0e, crash: java.lang.Boom"));
  EXPECT_THAT(summary(report, {}), testing::EndsWith("\nPASS: 0 new errors, 1 known error\n"));
  report.reason = "no luck";
  EXPECT_THAT(summary(report, {}),
              testing::EndsWith("\nNO VERDICT: 0 new errors, 1 known error; no luck\n"));
}

TEST(CiFiles, AgreeWithTheExitCode) {
  for (const bool known : {false, true}) {
    for (const char* reason : {"", "no luck"}) {
      Report report = sample_report();
      report.findings[0].known = known;
      report.reason = reason;
      const ExitCode code = exit_code(report, FailOn::error);
      const auto has = [](const std::string& text, const char* part) {
        return text.find(part) != std::string::npos;
      };
      EXPECT_EQ(has(junit_xml(report, {}), "<failure"), code == ExitCode::bugs_found);
      EXPECT_EQ(has(junit_xml(report, {}), "<error"), code == ExitCode::no_verdict);
      EXPECT_EQ(has(sarif(report, {}), R"("level": "error")"), code != ExitCode::passed);
      EXPECT_EQ(has(sarif(report, {}), R"("executionSuccessful": false)"),
                code == ExitCode::no_verdict);
    }
  }
}

TEST(StatusLine, PrintsPlainLinesWhereThereIsNoTerminal) {
  const TemporaryFolder folder;
  const fs::path path = folder.path() / "status";
  const Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT, 0600));
  {
    StatusLine status(file.get());
    status.show("one\r");
    status.show("one\r");
    status.say("two");
  }
  EXPECT_EQ(read_file(path), "one\\u000d\ntwo\n");
}

class OutputFolderTest : public testing::Test {
 protected:
  TemporaryFolder folder;
  fs::path out = folder.path() / "out";
};

TEST_F(OutputFolderTest, ARerunRemovesItsOwnFilesAndNoOthers) {
  OutputFolder(out).write(sample_report());
  EXPECT_EQ(read_file(out / "findings/3f9a1c0e.png"), "picture");
  write_file(out / "findings/keep.json", "mine");
  OutputFolder next(out);
  EXPECT_TRUE(fs::exists(out / "findings/3f9a1c0e.json"));
  next.write({});
  next.remove_outdated();
  EXPECT_FALSE(fs::exists(out / "findings/3f9a1c0e.json"));
  EXPECT_FALSE(fs::exists(out / "findings/3f9a1c0e.png"));
  EXPECT_EQ(read_file(out / "findings/keep.json"), "mine");
}

TEST_F(OutputFolderTest, RefusesToReplaceTheUsersFile) {
  write_file(out / "report.json", "mine");
  EXPECT_THROW(OutputFolder{out}, BadInput);
  EXPECT_EQ(read_file(out / "report.json"), "mine");
}

TEST_F(OutputFolderTest, ItsListCannotReachOtherFiles) {
  write_file(folder.path() / "diary", "mine");
  write_file(out / ".capuchin-files", "../diary\n");
  OutputFolder(out).remove_outdated();
  EXPECT_TRUE(fs::exists(folder.path() / "diary"));
}

TEST_F(OutputFolderTest, ServesOneRunAtATime) {
  OutputFolder first(out);
  first.write({});
  EXPECT_THROW(OutputFolder{out}, BadInput);
  EXPECT_TRUE(fs::exists(out / "report.json"));
}

TEST_F(OutputFolderTest, RefusesAFile) {
  write_file(out, "mine");
  EXPECT_THROW(OutputFolder{out}, BadInput);
}

}  // namespace
}  // namespace capuchin
