#include "base/process.h"

#include <gtest/gtest.h>

#include <csignal>

#include "base/error.h"

namespace capuchin {
namespace {

constexpr std::chrono::minutes ample(1);

TEST(RunProcess, GivesTheStatusAndBothOutputs) {
  const ProcessResult result =
      run_process({.arguments = {"sh", "-c", "echo out; echo error >&2; exit 5"}}, ample);
  EXPECT_EQ(result.status, 5);
  EXPECT_EQ(result.output, "out\nerror\n");
}

TEST(RunProcess, PassesOnlyTheGivenEnvironment) {
  EXPECT_EQ(run_process({.arguments = {"env"}, .environment = {"A=1"}}, ample).output, "A=1\n");
}

TEST(RunProcess, KillsAProgramThatTakesTooLong) {
  EXPECT_EQ(run_process({.arguments = {"sleep", "1000"}}, {}).status, 128 + SIGKILL);
}

TEST(RunProcess, ThrowsForAMissingProgram) {
  EXPECT_THROW(run_process({.arguments = {"capuchin-no-such-program"}}, ample), Error);
}

}  // namespace
}  // namespace capuchin
