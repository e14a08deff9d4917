#include "symbolic/solver/input_solver.h"

#include <gtest/gtest.h>

#include <cmath>

namespace capuchin::symbolic {
namespace {

class InputSolverTest : public testing::Test {
 protected:
  Solution satisfy(const std::vector<Expr>& conditions) {
    return InputSolver().satisfy(conditions, {{"x", 720}}, values);
  }

  Expr x = Expr::variable("x", 0);
  Expr text = Expr::variable("text", std::string("1"));
  Assignment values{{"x", 300}};
};

TEST_F(InputSolverTest, PutsAPointInTheMiddleOfThoseThatWouldDo) {
  ASSERT_EQ(satisfy({less(Expr(99), x), less(x, Expr(121))}), Solution::found);
  EXPECT_EQ(values.at("x"), Constant(110));
}

TEST_F(InputSolverTest, StaysOnTheScreen) {
  EXPECT_EQ(satisfy({less(Expr(719), x)}), Solution::impossible);
  EXPECT_EQ(values.at("x"), Constant(300));
}

TEST_F(InputSolverTest, SolvesForAFunctionThatZ3Lacks) {
  const Expr sine = Expr::of(Operation::sine, {x.converted(Sort::float64)});
  ASSERT_EQ(satisfy({less(Expr(0.9999), sine)}), Solution::found);
  EXPECT_GT(std::sin(std::get<std::int32_t>(values.at("x"))), 0.9999);
}

TEST_F(InputSolverTest, SpellsANumberThatTheAppComputesWith) {
  const Expr times = Expr::of(Operation::multiply, {text.converted(Sort::int32), Expr(7)});
  ASSERT_EQ(satisfy({equal(times, Expr(8638))}), Solution::found);
  EXPECT_EQ(values.at("text"), Constant(std::string("1234")));
}

TEST_F(InputSolverTest, SpellsLettersThatTheAppComputesWith) {
  const auto letter = [&](int index) { return Expr::of(Operation::char_at, {text, Expr(index)}); };
  values["text"] = std::string("aaa");
  ASSERT_EQ(satisfy({equal(Expr::of(Operation::length, {text}), Expr(3)),
                     equal(Expr::of(Operation::subtract, {letter(2), letter(0)}), Expr(9))}),
            Solution::found);
  const auto& typed = std::get<std::string>(values.at("text"));
  ASSERT_EQ(typed.size(), 3);
  EXPECT_EQ(typed[2] - typed[0], 9);
}

}  // namespace
}  // namespace capuchin::symbolic
