#include "package/mapping.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "base/error.h"

namespace capuchin {
namespace {

using ::testing::ElementsAre;

constexpr auto r8_mapping = R"(# {"id":"com.android.tools.r8.mapping","version":"2.2"}
# pg_map_id: 5b46fdc
org.example.Edit -> a.a:
# {"id":"sourceFile","fileName":"Editing.kt"}
    int count -> a
    1:3:void open():10:12 -> a
    4:5:int org.example.Sums.share(int):70 -> a
    4:5:void save():41 -> a
    6:6:void close():0 -> a
      # {"id":"com.android.tools.r8.outlineCallsite","positions":{"1":20},"outline":"La/c;a()V"}
    20:20:void close():55 -> a
org.example.Refusal -> a.b:
org.example.Edit$$Outline -> a.c:
    1:1:void m():0 -> a
      # {"id":"com.android.tools.r8.outline"}
)";

class MappingTest : public ::testing::Test {
 protected:
  Mapping read(std::string_view text) {
    write_file(folder.path() / "mapping.txt", text);
    return Mapping(folder.path() / "mapping.txt");
  }

  std::vector<std::string> retraced(const std::vector<StackFrame>& frames) {
    const Thrown thrown = read(r8_mapping).retraced({.chain = {{"a.b", "", frames}}}).chain.at(0);
    EXPECT_EQ(thrown.class_name, "org.example.Refusal");
    std::vector<std::string> lines(thrown.frames.size());
    std::ranges::transform(thrown.frames, lines.begin(), [](const StackFrame& frame) {
      return fmt::format("{}.{} {}:{}", frame.class_name, frame.method, frame.file, frame.line);
    });
    return lines;
  }

  static StackFrame at(const std::string& class_name, int line) {
    return {class_name, "a", "SourceFile", line, true};
  }

  TemporaryFolder folder;
};

TEST_F(MappingTest, LinesRunAlongARangeAndInlinedFramesComeBack) {
  EXPECT_THAT(
      retraced({at("a.a", 5), at("a.a", 2)}),
      ElementsAre("org.example.Sums.share Sums.java:70", "org.example.Edit.save Editing.kt:41",
                  "org.example.Edit.open Editing.kt:11"));
}

TEST_F(MappingTest, AnOutlineGivesWayToTheLineThatItWasCutFrom) {
  EXPECT_THAT(retraced({at("a.c", 1), at("a.a", 6)}),
              ElementsAre("org.example.Edit.close Editing.kt:55"));
}

TEST_F(MappingTest, WithoutALineItDoesNotGuess) {
  EXPECT_THAT(retraced({at("a.a", 0)}),
              ElementsAre("org.example.Edit.open|save|close Editing.kt:0"));
}

TEST_F(MappingTest, AnotherKindOfFileIsRefusedWithItsLine) {
  EXPECT_THAT([&] { read("a -> b:\nhello\n"); },
              ::testing::ThrowsMessage<BadInput>(::testing::HasSubstr("mapping.txt:2:")));
}

}  // namespace
}  // namespace capuchin
