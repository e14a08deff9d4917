#include "serve/interpreter.h"

#include <gtest/gtest.h>

#include "device/adb/phone_commands.h"

namespace capuchin::serve {
namespace {

std::string output_of(const std::string& line) {
  VirtualPhone phone({}, {}, {});
  const Service service{phone};
  std::string output;
  const auto keep = [&](std::string_view text) { output += text; };
  Interpreter(service, {[] { return std::string(); }, keep, keep, [](int) { return false; }})
      .run(line);
  return output;
}

TEST(Interpreter, ReadsWhatAdbSends) {
  EXPECT_EQ(output_of(R"(export TAGS="''"; exec echo '-b' "$TAGS" ${TAGS}x </dev/null)"),
            "-b '' ''x\n");
  EXPECT_EQ(output_of("false; echo X4EXIT:$?"), "X4EXIT:1\n");
  EXPECT_EQ(output_of("false && echo a | cat || echo b"), "b\n");
  EXPECT_EQ(output_of("echo a >f; echo b >>/f; ls none 2>/dev/null; cat f | grep -v a"), "b\n");
}

TEST(Interpreter, GivesBackAnyTextThatTheEngineQuotes) {
  const std::string text = "a 'b' \"c\" $(d) `e` $F; g\\\nü";
  EXPECT_EQ(output_of(shell_line({"echo", "-n", text})), text);
}

TEST(Interpreter, RefusesWhatItCannotDo) {
  EXPECT_EQ(output_of("echo 'a"), "sh: syntax error: no closing quote\n");
  EXPECT_EQ(output_of("echo $(id)"), "sh: this shell has no command substitution\n");
  EXPECT_EQ(output_of("echo a &"), "sh: syntax error: unexpected '&'\n");
  EXPECT_EQ(output_of("/bin/sh"), "sh: /bin/sh: inaccessible or not found\n");
  EXPECT_EQ(output_of("cat /etc/passwd"), "cat: /etc/passwd: No such file or directory\n");
  EXPECT_EQ(output_of("am start -n a/.B"), "am: no app is installed\n");
}

}  // namespace
}  // namespace capuchin::serve
