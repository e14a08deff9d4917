#include "device/embedded/worker_log.h"

#include <gtest/gtest.h>

namespace capuchin {
namespace {

TEST(WorkerLog, MasksASecretThatComesInPiecesAndLosesNothingElse) {
  const TemporaryFolder folder;
  const std::filesystem::path file = folder.path() / "worker.log";
  {
    WorkerLog log(file, Secrets(std::map<std::string, std::string>{{"WORD", "open/sesame"}}));
    for (const char byte : std::string_view("GET /?p=open%2Fsesame\nthe door is open"))
      log.append({&byte, 1});
    EXPECT_EQ(log.last_words(), "the door is open");
  }
  EXPECT_EQ(read_file(file), "GET /?p=${WORD:encoded}\nthe door is open");
}

}  // namespace
}  // namespace capuchin
