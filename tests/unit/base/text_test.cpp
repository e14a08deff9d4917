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

TEST(TextPrefix, NeverSplitsACharacter) {
  EXPECT_EQ(text_prefix("a世界", 3), "a");
  EXPECT_EQ(text_prefix("a世界", 4), "a世");
}

TEST(ShellWord, ReadsBackAsTheSameText) {
  for (const std::string text : {"out/a.json", "", "it's $HOME; `x` *", "a\nb\x1b'c"}) {
    const std::string word = shell_word(text);
    EXPECT_EQ(printable(word), word);
    const Command echo{.arguments = {"bash", "--norc", "-c", "printf %s " + word}};
    EXPECT_EQ(run_process(echo, std::chrono::minutes(1)).output, text);
  }
}

}  // namespace
}  // namespace capuchin
