#include "oracles/logic/tree_edit.h"

#include <gmock/gmock.h>

namespace capuchin {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;

// A row whose text ends in "*" has a picture.
Layout list_of(const std::vector<std::string>& rows) {
  Window window{.touchable = true, .nodes = {{.class_name = "ListView"}}};
  for (const std::string& text : rows) {
    const auto row = static_cast<int>(window.nodes.size());
    window.nodes.push_back({.parent = 0, .class_name = "Row"});
    window.nodes.push_back(
        {.parent = row, .class_name = "Text", .text = text.substr(0, text.find('*'))});
    if (text.ends_with('*')) window.nodes.push_back({.parent = row, .class_name = "Picture"});
  }
  return layout_of({.owner = ScreenOwner::app, .windows = {window}});
}

std::vector<std::string> edits(const std::vector<std::string>& from,
                               const std::vector<std::string>& to) {
  std::vector<std::string> all;
  const auto words = [](const std::optional<View>& view) {
    return view ? view->name + " of " + view->row : "-";
  };
  for (const Effect& effect : effects_between(list_of(from), list_of(to)))
    all.push_back(words(effect.before) + " > " + words(effect.after));
  return all;
}

TEST(TreeEdit, FindsNothingBetweenEqualTrees) {
  EXPECT_THAT(edits({"a*", "b"}, {"a*", "b"}), ElementsAre());
}

TEST(TreeEdit, DeletesOneRowRatherThanChangeAllThatFollow) {
  EXPECT_THAT(edits({"a", "b", "c", "d"}, {"a", "c", "d"}), ElementsAre("Text of b > -"));
}

TEST(TreeEdit, TellsThePicturesOfTwoRowsApart) {
  EXPECT_THAT(edits({"a*", "b*"}, {"a*", "b"}), ElementsAre("Picture of b > -"));
  EXPECT_THAT(edits({"a*", "b*"}, {"a", "b*"}), ElementsAre("Picture of a > -"));
}

TEST(TreeEdit, FindsChangesAndAdditionsAtOnce) {
  EXPECT_THAT(edits({"a", "b", "c"}, {"x", "b", "c*"}),
              UnorderedElementsAre("Text of a > Text of x", "- > Picture of c"));
}

}  // namespace
}  // namespace capuchin
