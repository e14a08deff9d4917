#include "campaign/file_end.h"

#include <gtest/gtest.h>

namespace capuchin {
namespace {

TEST(FileEnd, IsWhereCodeJumpsToAndComesBackFrom) {
  EXPECT_EQ(first_inlined_line({{10, 11, 82, 83, 85, 12}, {60, 62, 90, 91, 64, 71}, {95}}), 82);
}

TEST(FileEnd, IsNotAGapInTheLastMethodNorAJumpWithinTheFile) {
  EXPECT_EQ(first_inlined_line({{10, 50, 11}, {60, 61, 90, 91}}), std::nullopt);
  EXPECT_EQ(first_inlined_line({{}, {4, 4}}), std::nullopt);
}

}  // namespace
}  // namespace capuchin
