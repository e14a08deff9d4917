#include "symbolic/executor.h"

#include <gmock/gmock.h>

#include "unit/package/test_apk.h"

namespace capuchin::symbolic {
namespace {

using ::testing::Contains;
using ::testing::UnorderedElementsAre;

class NoModels : public Library {
 public:
  std::optional<Value> result_of(const Call& /*call*/) override { return std::nullopt; }
  bool is_of_interest(const Call& /*call*/, Method /*callee*/) const override { return false; }
};

// How each path through `body` ends, with the value of its one input.
std::vector<std::string> paths_of(const std::string& body, const Bounds& bounds = {}) {
  const std::string dex = testing::assembled(R"(
      .class public LMain;
      .super Ljava/lang/Object;
      .method static triple(I)I
        .locals 0
        mul-int/lit8 p0, p0, 3
        return p0
      .end method
      .method static run(I)V
        .locals 2
      )" + body + "\n.end method");
  const ByteView image = as_bytes(dex);
  Program program({&image, 1});
  Path start;
  const Invocation call{program.find({"LMain;", "run", "(I)V"}), {start.read_input("n", "I")}};
  const Expr input = call.arguments.front().expr.value_or(Expr());
  NoModels library;
  Solver solver;
  std::vector<std::string> ends;
  execute(start, {&call, 1}, program, library, solver, bounds, [&](const Path& path) {
    ends.push_back(std::string(name_of(path.end.value_or(PathEnd::unsolved))) + " " +
                   text_of(evaluate(input, path.values)));
  });
  return ends;
}

TEST(Executor, SolvesThroughACallAndAnOverflow) {
  EXPECT_THAT(paths_of(R"(
      invoke-static {p0}, LMain;->triple(I)I
      move-result v0
      const/4 v1, 1
      if-ne v0, v1, :done
      const/4 v0, 0
      throw v0
      :done
      return-void)"),
              UnorderedElementsAre("returned 1", "threw -1431655765"));
}

TEST(Executor, KeepsThePathsFoundWhenALoopUsesUpItsSteps) {
  const std::string loop = R"(
      if-eqz p0, :again
      return-void
      :again
      nop
      goto :again)";
  EXPECT_THAT(paths_of(loop), UnorderedElementsAre("returned 1", "too-long 0"));
  EXPECT_THAT(paths_of(loop, {.steps = 50}), UnorderedElementsAre("returned 1", "out-of-steps 0"));
}

TEST(Executor, SaysWhichBranchCannotBeTaken) {
  EXPECT_THAT(paths_of(R"(
      if-lez p0, :done
      if-gez p0, :done
      nop
      :done
      return-void)"),
              Contains(::testing::StartsWith("impossible")));
}

}  // namespace
}  // namespace capuchin::symbolic
