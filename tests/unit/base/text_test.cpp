#include "base/text.h"

#include <gtest/gtest.h>

#include "base/process.h"

namespace capuchin {
namespace {

TEST(Printable, EscapesWhatWouldSteerATerminal) {
  EXPECT_EQ(printable("a\x1b[2J\r\n"), "a\\u001b[2J\\u000d\\n");
  EXPECT_EQ(printable("\xc2\x9b"), "\\u009b");
  EXPECT_EQ(printable(std::string{'\xe2', '\x80', '\xae'}), "\\u202e");
}

TEST(Printable, EscapesBrokenUtf8AndKeepsTheRest) {
  EXPECT_EQ(printable("Zoë 世界 🙂"), "Zoë 世界 🙂");
  EXPECT_EQ(printable("\x9b \xc0\x9b \xe4\xb8"), "\\x9b \\xc0\\x9b \\xe4\\xb8");
}

TEST(Printable, EscapesCommandsToCiSystems) {
  for (const auto& [text, shown] : std::initializer_list<std::pair<std::string, std::string>>{
           {"a ##vso[task.complete]", R"(a #\u0023vso[task.complete])"},
           {"###[error]##teamcity[x]", R"(##\u0023[error]#\u0023teamcity[x])"},
           {"  ::error::a", R"(  :\u003aerror::a)"},
           {"\u00a0:\u200b:error::a", "\u00a0:\u200b\\u003aerror::a"},
           {"#\u00ad#VSO[", "#\u00ad\\u0023VSO["},
           {"[[ATTACHMENT|/a]]", R"([\u005bATTACHMENT|/a]])"}}) {
    EXPECT_EQ(printable(text), shown);
    EXPECT_EQ(printable(shown), shown);
  }
  EXPECT_EQ(printable_lines("a\n\t ::group::b"), "a\n\t :\\u003agroup::b");
}

TEST(Printable, KeepsWhatOnlyLooksLikeACommand) {
  for (const char* text : {"Foo::bar", "::1", "## Notes [1]", "#tag[0]", "[[a]]", "##", "::"})
    EXPECT_EQ(printable(text), text);
}

TEST(TextPrefix, NeverSplitsACharacter) {
  EXPECT_EQ(text_prefix("a世界", 3), "a");
  EXPECT_EQ(text_prefix("a世界", 4), "a世");
}

TEST(ShellWord, ReadsBackAsTheSameText) {
  for (const std::string text : {"out/a.json", "", "it's $HOME; `x` *", "a\nb\x1b'c", "##[a"}) {
    const std::string word = shell_word(text);
    EXPECT_EQ(printable(word), word);
    const Command echo{.arguments = {"bash", "--norc", "-c", "printf %s " + word}};
    EXPECT_EQ(run_process(echo, std::chrono::minutes(1)).output, text);
  }
}

}  // namespace
}  // namespace capuchin
