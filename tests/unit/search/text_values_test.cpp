#include "search/input/text_values.h"

#include <gmock/gmock.h>

namespace capuchin {
namespace {

using testing::MatchesRegex;

TEST(TextValues, SuitTheInputTypeOrTheName) {
  Random random(1);
  EXPECT_THAT(valid_text({.input_type = 0x21}, random), MatchesRegex(".+@.+"));
  EXPECT_THAT(valid_text({.hint = "Server URL", .input_type = 1}, random),
              MatchesRegex("https:.+"));
}

TEST(TextValues, ANumberFieldGetsOnlyWhatItsKeyboardHas) {
  Random random(1);
  const Node field{.input_type = 2};
  for (int count = 0; count < 100; ++count) {
    EXPECT_THAT(valid_text(field, random), MatchesRegex("[0-9]{1,3}"));
    EXPECT_THAT(awkward_text(field, random), MatchesRegex("[0-9]*"));
  }
}

}  // namespace
}  // namespace capuchin
