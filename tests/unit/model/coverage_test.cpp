#include "model/code/coverage.h"

#include <gmock/gmock.h>

#include "base/error.h"
#include "model/code/own_methods.h"

namespace capuchin {
namespace {

TEST(Coverage, CountsALineOnceThatTwoClassesShare) {
  Coverage coverage{.marks = {{{"a.B", "B.kt", {{"c", "()V", {3, 4}}}},
                               {"a.B$1", "B.kt", {{"run", "()V", {4, 5}}}}},
                              {{true, true, false, false}, {true, false}}}};
  coverage.count_marks();
  EXPECT_EQ(coverage.own.lines, (Ratio{2, 3}));
}

TEST(Coverage, UnitesMarksOfEarlierRulesByTheirNames) {
  const CodeMarks earlier{
      {{"a.B", "B.kt", {{"access$0", "()V", {1}}, {"c", "()V", {3, 4, 90}, {3, 3}}}}},
      {{true, true, false, true}, {true, true}, {false, true}}};
  const CodeMarks later{.outline = {{"a.B", "B.kt", {{"c", "()V", {3, 4}, {3, 3}}}}},
                        .own = {{false, true}, {false}, {false, false}},
                        .counting_rules = 1};
  for (auto [first, second] : {std::pair{earlier, later}, {later, earlier}}) {
    ASSERT_TRUE(first.can_unite(second));
    first.unite(second);
    EXPECT_EQ(first.outline, later.outline);
    EXPECT_THAT(first.own.lines, testing::ElementsAre(true, true));
    EXPECT_THAT(first.own.methods, testing::ElementsAre(true));
    EXPECT_THAT(first.own.branches, testing::ElementsAre(false, true));
  }
  CodeMarks other_mapping = earlier;
  other_mapping.counting_rules = 1;
  EXPECT_FALSE(other_mapping.can_unite(later));
}

TEST(OwnMethods, SurviveTheCache) {
  const OwnMethods methods{
      {{"a.b", {{"c", "()V", {{{0, 4}, {9, 12}}}, {{{1, 5}}}}, {"d", "(I)V"}}}}, false};
  const std::string bytes = encode(methods);
  EXPECT_EQ(decode_own_methods(bytes), methods);
  EXPECT_THROW(decode_own_methods(bytes.substr(0, bytes.size() - 1)), BadInput);
}

}  // namespace
}  // namespace capuchin
