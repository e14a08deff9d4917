#include "strategies/independence/walk_history.h"

#include <gtest/gtest.h>

namespace capuchin {
namespace {

Screen page(const std::string& activity, const std::string& status = "") {
  const Window window{
      .touchable = true,
      .nodes = {{.class_name = "FrameLayout"},
                {.parent = 0, .class_name = "TextView", .id = "status", .text = status}}};
  return {.owner = ScreenOwner::app, .activity = activity, .windows = {window}};
}

class TrailTest : public testing::Test {
 protected:
  std::optional<EffectSignature> take(const std::string& id, const Screen& screen,
                                      EventKind kind = EventKind::tap) {
    const Event event{.kind = kind, .target = Selector{.id = id}};
    return history_.add({&event, 1}, screen);
  }

  static std::string ids(const std::vector<Event>& events) {
    std::string all;
    for (const Event& event : events) all += event.target.value().id + " ";
    return all;
  }

  WalkHistory history_{page("List", "Empty"), {}};
};

TEST_F(TrailTest, ADetourThatChangesNothingIsForgotten) {
  take("help", page("Help"));
  EXPECT_FALSE(take("close", page("List", "Empty")));
  EXPECT_TRUE(take("add", page("List", "One")));
  EXPECT_EQ(ids(history_.events()), "add ");
}

TEST_F(TrailTest, AStepThatUndoesAnotherHasAnEffect) {
  take("add", page("List", "One"));
  EXPECT_TRUE(take("delete", page("List", "Empty")));
  EXPECT_EQ(ids(history_.events()), "add delete ");
}

TEST_F(TrailTest, TheShortcutKeepsWhatIsTypedIntoAForm) {
  take("sort", page("List", "By name"));
  take("new", page("Form"));
  take("colour", page("Form", "Red"));
  take("name", page("Form", "a"), EventKind::type);
  EXPECT_TRUE(take("save", page("List", "a")));
  EXPECT_EQ(ids(history_.shortcut()), "new name save ");
}

TEST_F(TrailTest, AStepThatShowsOnlyOnAnotherPageIsKept) {
  take("drafts", page("Drafts", "None"));
  take("close", page("List", "Empty"));
  take("write", page("List", "Empty"));
  EXPECT_TRUE(take("drafts", page("Drafts", "One")));
  EXPECT_EQ(ids(history_.events()), "drafts close write drafts ");
}

TEST_F(TrailTest, AFormThatIsOpenedForAnotherItemIsNoEffect) {
  take("first", page("Form", "First"));
  take("save", page("List", "Saved"));
  EXPECT_FALSE(take("second", page("Form", "Second")));
}

}  // namespace
}  // namespace capuchin
