#include "cli/commands/doctor.h"

#include <gmock/gmock.h>

#include <sstream>

#include "base/file.h"

namespace capuchin {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

// The sandbox, the disk and the memory are the machine's own, so only a "no" can be expected.
class Doctor : public ::testing::Test {
 protected:
  Doctor() {
    for (const char* name : {"worker.args", "platform.index", "redirects.txt"}) {
      write_file(runtime / name, "");
    }
    write_file(runtime / "mounts", runtime.string() + "\n");
    install_java(R"(echo 'openjdk version "25.0.1" 2025-10-21' >&2)");
  }

  void install_java(const std::string& script) {
    write_file(runtime / "java", "#!/bin/sh\n" + script + "\n");
    fs::permissions(runtime / "java", fs::perms::owner_all);
  }

  std::string problems() {
    std::ostringstream out;
    EXPECT_FALSE(doctor(runtime, cache, out));
    return out.str();
  }

  TemporaryFolder home;
  fs::path runtime = home.path() / "runtime";
  fs::path cache = home.path() / "new/cache";
};

TEST_F(Doctor, PassesASoundRuntimeAndMakesNoFolder) {
  std::ostringstream out;
  const bool healthy = doctor(runtime, cache, out);
  EXPECT_THAT(out.str(), HasSubstr("ok       runtime in"));
  EXPECT_THAT(out.str(), HasSubstr("ok       the runtime's Java 25 starts"));
  EXPECT_EQ(healthy, out.str().find("PROBLEM") == std::string::npos);
  EXPECT_FALSE(fs::exists(cache.parent_path()));
}

TEST_F(Doctor, SaysWhatTheRuntimeLacks) {
  write_file(runtime / "mounts", "/no/such.jar\n");
  EXPECT_THAT(problems(), HasSubstr("PROBLEM  the runtime needs /no/such.jar"));
  fs::remove(runtime / "platform.index");
  EXPECT_THAT(problems(), HasSubstr("lacks platform.index\n         Remove " + runtime.string()));
  fs::remove_all(runtime);
  EXPECT_THAT(problems(), HasSubstr("PROBLEM  there is no runtime folder"));
  runtime.clear();
  EXPECT_THAT(problems(), HasSubstr("PROBLEM  CAPUCHIN_RUNTIME is not set"));
}

TEST_F(Doctor, NoticesAWrongOrBrokenJava) {
  install_java(R"(echo 'openjdk version "17.0.25"')");
  EXPECT_THAT(problems(), HasSubstr("PROBLEM  the runtime's Java is not 25"));
  install_java("echo no libjvm; exit 4");
  EXPECT_THAT(problems(), HasSubstr("PROBLEM  the runtime's Java fails with status 4: no libjvm"));
}

TEST_F(Doctor, NoticesACacheThatCannotBeMade) {
  write_file(cache.parent_path(), "");
  EXPECT_THAT(problems(), HasSubstr("new is not a folder\n         Move that file away"));
}

}  // namespace
}  // namespace capuchin
