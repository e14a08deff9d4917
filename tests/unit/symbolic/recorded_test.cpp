#include "symbolic/recorded.h"

#include <gtest/gtest.h>

namespace capuchin::symbolic {
namespace {

constexpr std::uint32_t x = 2;

// The terms follow three others, of which the last is the input x, which was 10.
Expr last_of(const std::vector<PathTrace::Term>& terms) {
  PathTrace path_trace{.terms = {{.value = 1}, {.value = 0}, {"x", {0, 1}, 10}}};
  path_trace.terms.insert(path_trace.terms.end(), terms.begin(), terms.end());
  const auto meaning = [](std::string_view kind, std::int32_t, std::int32_t) {
    return Expr::variable(std::string(kind), 0);
  };
  return expressions_of(path_trace, meaning, {{"x", 10}}).back();
}

TEST(Recorded, ComputesForOtherInputsAsTheAppWould) {
  const Expr third =
      last_of({{"i2f", {x}, 10.0F}, {.value = 4.0F}, {"fdiv", {3, 4}, 2.5F}, {"f2i", {5}, 2}});
  EXPECT_EQ(evaluate(third, {{"x", 31}}), Constant(7));
}

TEST(Recorded, TakesWholeCoordinatesOutOfFloats) {
  const Expr moved =
      last_of({{"i2f", {x}, 10.0F}, {.value = -3.0F}, {"fadd", {3, 4}, 7.0F}, {"f2i", {5}, 7}});
  EXPECT_EQ(moved.hash(), Expr::of(Operation::add, {Expr::variable("x", 0), Expr(-3)}).hash());
}

TEST(Recorded, KeepsTheValueOfWhatHasNoModel) {
  EXPECT_EQ(last_of({{"reverseBytes", {x}, 167772160}}).as<std::int32_t>(), 167772160);
}

TEST(Recorded, KeepsTheValueWhereTheModelDisagreesWithTheApp) {
  EXPECT_FALSE(last_of({{"iadd", {x, 0}, 11}}).is_constant());
  EXPECT_EQ(last_of({{"iadd", {x, 0}, 12}}).as<std::int32_t>(), 12);
}

}  // namespace
}  // namespace capuchin::symbolic
