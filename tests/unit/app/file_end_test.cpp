#include "app/file_end.h"

#include <gtest/gtest.h>

namespace capuchin {
namespace {

TEST(FileEnd, IsWhereCodeJumpsToAndComesBackFrom) {
  EXPECT_EQ(first_inlined_line({{10, 11, 82, 83, 85, 12}, {60, 62, 90, 91, 64, 93, 71}, {95}}), 82);
}

TEST(FileEnd, IsFoundInAShortFile) {
  EXPECT_EQ(first_inlined_line({{20, 19}, {21, 22, 23, 33, 23}}), 33);
  EXPECT_EQ(first_inlined_line({{22, 23}, {34, 35, 36, 45, 46, 47, 36, 49, 38, 40, 42}}), 45);
}

TEST(FileEnd, IsNotAGapInTheLastMethodNorAJumpWithinTheFile) {
  EXPECT_EQ(first_inlined_line({{10, 50, 11}, {60, 61, 90, 91}}), std::nullopt);
  EXPECT_EQ(first_inlined_line({{}, {4, 4}}), std::nullopt);
}

}  // namespace
}  // namespace capuchin
