#include "screen/appearance.h"

#include <gtest/gtest.h>

namespace capuchin {
namespace {

TEST(Appearance, IsWhatAPersonSeesAndNeverAShrunkClassName) {
  const std::vector<Node> nodes{
      {.class_name = "a.k", .bounds = {0, 0, 720, 1280}, .flags = Node::scrolls_down},
      {.class_name = "b", .text = "Wi-Fi", .bounds = {0, 100, 300, 160}},
      {.class_name = "androidx.SwitchCompat", .bounds = {600, 100, 700, 160}},
      {.class_name = "k", .bounds = {600, 1150, 700, 1250}, .flags = Node::clickable}};
  const Screen screen{.windows = {{.nodes = nodes}}, .width = 720, .height = 1280};
  EXPECT_EQ(appearance_of(screen, {0, 0}), "the page");
  EXPECT_EQ(appearance_of(screen, {0, 2}), "the switch beside \"Wi-Fi\"");
  EXPECT_EQ(appearance_of(screen, {0, 3}), "the button at the bottom right");
}

}  // namespace
}  // namespace capuchin
