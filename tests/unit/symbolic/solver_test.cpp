#include "symbolic/solver/solver.h"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>

namespace capuchin::symbolic {
namespace {

using enum Operation;

Expr text(const char* letters) { return Expr(std::string(letters)); }

Constant solution(const std::vector<Expr>& conditions) {
  Solver solver;
  Assignment values;
  for (std::size_t count = 1; count <= conditions.size(); ++count)
    EXPECT_EQ(solver.satisfy(std::span(conditions).first(count), values), Solution::found);
  return values["x"];
}

TEST(Evaluate, ComputesAsJavaDoes) {
  const Expr least(std::numeric_limits<std::int32_t>::min());
  EXPECT_EQ(Expr::of(divide, {least, Expr(-1)}).value(), least.value());
  EXPECT_EQ(Expr::of(Operation::remainder, {Expr(-7), Expr(2)}).value(), Constant(-1));
  EXPECT_EQ(Expr::of(shift_left, {Expr(1), Expr(33)}).value(), Constant(2));
  EXPECT_EQ(Expr::of(shift_right_unsigned, {Expr(-1), Expr(28)}).value(), Constant(15));
  EXPECT_EQ(Expr(-1e30).converted(Sort::int32).value(), least.value());
  EXPECT_EQ(Expr(std::nan("")).converted(Sort::int32).value(), Constant(0));
  EXPECT_EQ(symbolic::equal(Expr(std::nan("")), Expr(std::nan(""))).value(), Constant(false));
}

TEST(Solver, FindsWhatOnlyOverflowAllows) {
  const Expr x = Expr::variable("x", 1);
  EXPECT_EQ(solution({symbolic::less(Expr::of(add, {x, Expr(1)}), x)}),
            Constant(std::numeric_limits<std::int32_t>::max()));
  EXPECT_EQ(solution({symbolic::equal(Expr::of(multiply, {x, Expr(3)}), Expr(1))}),
            Constant(-1431655765));
}

TEST(Solver, SolvesForFractions) {
  const Expr x = Expr::variable("x", 1.0F);
  EXPECT_EQ(solution({symbolic::equal(Expr::of(add, {x, x}), Expr(5.5F))}), Constant(2.75F));
}

TEST(Solver, SolvesForStrings) {
  const Expr x = Expr::variable("x", std::string());
  EXPECT_EQ(solution({Expr::of(starts_with, {x, text("ab")}),
                      symbolic::equal(Expr::of(length, {x}), Expr(4)),
                      symbolic::equal(Expr::of(char_at, {x, Expr(2)}), Expr(int{'c'})),
                      Expr::of(ends_with, {x, text("d")})}),
            Constant(std::string("abcd")));
}

TEST(Solver, TellsWhatCannotBeFromWhatItDoesNotKnowAndKeepsTheValues) {
  const Expr x = Expr::variable("x", 1);
  const std::vector<Expr> odd_and_even{symbolic::equal(Expr::of(bit_and, {x, Expr(1)}), Expr(1)),
                                       symbolic::equal(Expr::of(multiply, {x, Expr(3)}), Expr(12))};
  Assignment values;
  EXPECT_EQ(Solver().satisfy(odd_and_even, values), Solution::impossible);
  EXPECT_EQ(Solver(0).satisfy(odd_and_even, values), Solution::unknown);
  EXPECT_TRUE(values.empty());
}

}  // namespace
}  // namespace capuchin::symbolic
