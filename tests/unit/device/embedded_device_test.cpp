#include "device/embedded/embedded_device.h"

#include <gmock/gmock.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <thread>

#include "base/file.h"
#include "device/embedded/sandbox.h"
#include "device/embedded/worker_log.h"

namespace capuchin {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::EndsWith;
using testing::Pair;
using testing::StrEq;
using testing::ThrowsMessage;

class EmbeddedDeviceTest : public testing::Test {
 protected:
  EmbeddedDeviceTest() {
    write_file(runtime / "worker.args", "");
    write_file(runtime / "mounts", runtime.string() + "\n");
    fs::copy_file(FAKE_WORKER, runtime / "java");
    write_file(options.apk, "apk");
    write_file(options.classes, "jar");
  }

  void start() {
    device = make_embedded_device(options, log);
    device->install({});
  }

  std::string order(const std::string& text) {
    return device->perform({.kind = EventKind::type, .text = text}).screen.activity;
  }

  TemporaryFolder folder;
  fs::path runtime = fs::canonical(folder.path()) / "run time";
  fs::path log = folder.path() / "worker.log";
  EmbeddedOptions options{.runtime = runtime,
                          .apk = folder.path() / "app.apk",
                          .classes = folder.path() / "classes.jar",
                          .probe_count = 3,
                          .sandbox = false};
  std::unique_ptr<Device> device;
};

TEST_F(EmbeddedDeviceTest, ReplacesAWorkerThatDiesAndKeepsItsCoverage) {
  start();
  const std::string first = order("pid");
  order("cover 1");
  EXPECT_THROW(order("die"), DeviceLost);
  device->install({});
  EXPECT_NE(order("pid"), first);
  order("cover 2");
  const ByteView probes = device->probes();
  EXPECT_THAT(Bytes(probes.begin(), probes.end()), ElementsAre(0, 1, 1));
  EXPECT_THAT(device->limits().counts(), ElementsAre(Pair("the worker died with status 7", 1)));
}

TEST_F(EmbeddedDeviceTest, ReplacesAWorkerAtAnInstallOnlyIfItIsWornOut) {
  start();
  const std::string first = order("pid");
  device->install({});
  EXPECT_EQ(order("pid"), first);
  order("grow");
  device->install({});
  EXPECT_NE(order("pid"), first);
  EXPECT_TRUE(device->limits().counts().empty());
}

TEST_F(EmbeddedDeviceTest, GivesAnInstallThatAWorkerDeclinesToANewOne) {
  start();
  const std::string first = order("pid");
  order("deadlock");
  device->install({});
  EXPECT_NE(order("pid"), first);
  EXPECT_TRUE(device->limits().counts().empty());
}

TEST_F(EmbeddedDeviceTest, KillsAWorkerThatHangs) {
  options.event_timeout = {};
  device = make_embedded_device(options, log);
  // The first request has the patience of a boot.
  const pid_t worker = std::stoi(order("pid"));
  EXPECT_THAT([&] { order("hang"); },
              ThrowsMessage<DeviceLost>(StrEq("the worker stopped answering")));
  EXPECT_NE(::kill(worker, 0), 0);
}

TEST_F(EmbeddedDeviceTest, StopsWaitingWhenAsked) {
  bool impatient = false;
  options.abandon = [&] { return impatient; };
  start();
  const pid_t worker = std::stoi(order("pid"));
  impatient = true;
  EXPECT_THROW(order("hang"), Abandoned);
  EXPECT_NE(::kill(worker, 0), 0);
  EXPECT_TRUE(device->limits().counts().empty());
}

TEST_F(EmbeddedDeviceTest, StopsWaitingForAnAnswerThatComesByteByByte) {
  bool impatient = false;
  options.abandon = [&] { return impatient; };
  start();
  impatient = true;
  EXPECT_THROW(order("dribble"), Abandoned);
}

TEST_F(EmbeddedDeviceTest, StopsWaitingForABoot) {
  write_file(runtime / "worker.args", "hang");
  options.abandon = [] { return true; };
  EXPECT_THROW(start(), Abandoned);
}

TEST_F(EmbeddedDeviceTest, RefusesGarbage) {
  start();
  for (const char* garbage :
       {"endless length", "no protobuf", "looped tree", "deep tree", "wide tree", "empty crash"}) {
    EXPECT_THROW(order(garbage), DeviceLost) << garbage;
    device->install({});
  }
  EXPECT_THAT(device->limits().counts(), ElementsAre(Pair("the worker sent garbage", 6)));
}

TEST_F(EmbeddedDeviceTest, PassesOnTheReasonOfAFailure) {
  start();
  EXPECT_THAT([&] { order("fail"); },
              ThrowsMessage<DeviceLost>(StrEq("the worker failed: no luck")));
}

TEST_F(EmbeddedDeviceTest, SaysWhyAWorkerCouldNotBoot) {
  write_file(runtime / "worker.args", "die");
  EXPECT_THAT([&] { start(); },
              ThrowsMessage<DeviceLost>(
                  StrEq("the worker could not boot: it died with status 7: Out of luck")));
}

TEST_F(EmbeddedDeviceTest, CountsACrashOfTheRuntimeAsALimit) {
  start();
  order("limit");
  EXPECT_THAT(device->limits().counts(), ElementsAre(Pair("native library libfoo.so", 1)));
}

TEST_F(EmbeddedDeviceTest, KeepsTheSizeOfTheCoverageFile) {
  start();
  EXPECT_EQ(order("resize 7"), "yes");
  EXPECT_EQ(order("resize 0"), "no");
  EXPECT_EQ(order("resize 1000000"), "no");
}

TEST_F(EmbeddedDeviceTest, KeepsTheEndOfALongLog) {
  start();
  order("chatter");
  device.reset();
  EXPECT_LE(fs::file_size(log), WorkerLog::max_bytes);
  EXPECT_THAT(read_file(log), EndsWith("x\n?[2Jthe end\n"));
}

TEST_F(EmbeddedDeviceTest, WorkerOutlivesTheThreadThatStartedIt) {
  std::thread([this] { start(); }).join();
  EXPECT_NO_THROW(order("pid"));
}

TEST_F(EmbeddedDeviceTest, RemovesThePhonesFilesWithoutASandbox) {
  start();
  const fs::path root = order("root");
  EXPECT_TRUE(fs::is_directory(root));
  device.reset();
  EXPECT_FALSE(fs::exists(root));
}

TEST_F(EmbeddedDeviceTest, WorkerDiesWithAKilledEngine) {
  // Orphans become this process's children, so that it can see how they end.
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  const pid_t engine = ::fork();
  if (engine == 0) {
    ::setenv("TMPDIR", folder.path().c_str(), 1);
    start();
    write_file(folder.path() / "pid", order("pid"));
    order("answer, then hang");
    ::kill(::getpid(), SIGKILL);
  }
  ASSERT_EQ(::waitpid(engine, nullptr, 0), engine);
  const pid_t worker = std::stoi(read_file(folder.path() / "pid"));
  int status = 0;
  ASSERT_EQ(::waitpid(worker, &status, 0), worker);
  EXPECT_EQ(WTERMSIG(status), SIGKILL);
}

class SandboxTest : public EmbeddedDeviceTest {
 protected:
  void SetUp() override {
    if (const auto problem = sandbox_problem()) GTEST_SKIP() << *problem;
    ::setenv("CAPUCHIN_TEST_SECRET", "1", 1);
    options.sandbox = true;
    start();
  }
};

TEST_F(SandboxTest, ShowsTheAppAndNothingOfTheUsers) {
  write_file(folder.path() / "diary", "private");
  EXPECT_EQ(order("read APK"), "yes");
  EXPECT_EQ(order("read " + (folder.path() / "diary").string()), "no");
  EXPECT_EQ(order("getenv CAPUCHIN_TEST_SECRET"), "no");
  EXPECT_NE(order("readlink /proc/self/ns/net"), fs::read_symlink("/proc/self/ns/net"));
}

TEST_F(SandboxTest, LetsOnlyThePhonesFoldersBeWritten) {
  for (const std::string path : {"/data/a", "/sdcard/a", "/mnt/a", "/tmp/a"}) {
    EXPECT_EQ(order("write " + path), "yes") << path;
  }
  EXPECT_EQ(order("read /storage/emulated/0/a"), "yes");
  EXPECT_EQ(order("write APK"), "no");
  EXPECT_EQ(order("write /a"), "no");
  EXPECT_EQ(order("write /dev/shm/a"), "no");
  EXPECT_EQ(order("write " + (runtime / "mounts").string()), "no");
  order("cover 0");
  EXPECT_EQ(device->probes()[0], 1);
}

TEST_F(SandboxTest, AllowsThreadsButNoProcessAndNotAllMemory) {
  EXPECT_EQ(order("thread"), "yes");
  EXPECT_EQ(order("fork"), "no");
  EXPECT_EQ(order("private 2000"), "yes");
  EXPECT_EQ(order("private 2200"), "no");
  EXPECT_EQ(order("shared 1"), "no");
}

}  // namespace
}  // namespace capuchin
