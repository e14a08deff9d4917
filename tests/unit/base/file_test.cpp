#include "base/file.h"

#include <gtest/gtest.h>
#include <sys/stat.h>

#include "base/byte_reader.h"
#include "base/error.h"
#include "base/hash.h"

namespace capuchin {
namespace {

TEST(File, WritesThroughMissingFoldersAndLeavesNothingElse) {
  const TemporaryFolder folder;
  const auto path = folder.path() / "a" / "b.txt";
  write_file(path, "first");
  write_file(path, "second");
  EXPECT_EQ(read_file(path), "second");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(path.parent_path()), {}), 1);
}

TEST(File, HasNoNameUntilItIsWhole) {
  const TemporaryFolder folder;
  PartialFile file(folder.path() / "a");
  file.append("text");
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
  file.commit();
  EXPECT_EQ(read_file(folder.path() / "a"), "text");
}

TEST(TemporaryFolder, RemovesThoseOfKilledProgramsAndNoOthers) {
  const TemporaryFolder parent;
  const TemporaryFolder used(parent.path());
  const auto orphan = parent.path() / "capuchin-temporary-orphan";
  const auto results = parent.path() / "capuchin-out";
  for (const auto& path : {used.path(), orphan, results}) {
    write_file(path / "file", "");
    last_write_time(path, last_write_time(path) - std::chrono::minutes(1));
  }
  const TemporaryFolder next(parent.path());
  EXPECT_FALSE(exists(orphan));
  EXPECT_TRUE(exists(used.path()));
  EXPECT_TRUE(exists(results));
}

TEST(File, RefusesWhatIsNoRegularFile) {
  const TemporaryFolder folder;
  ASSERT_EQ(::mkfifo((folder.path() / "pipe").c_str(), 0600), 0);
  EXPECT_THROW(read_file(folder.path() / "pipe"), BadInput);
  EXPECT_THROW(read_file(folder.path() / "missing"), BadInput);
  EXPECT_THROW(read_file(folder.path()), BadInput);
}

TEST(ByteReader, StopsAtTheEnd) {
  ByteReader reader(as_bytes("\x01\x02\x03"), "sample");
  EXPECT_EQ(reader.u16(), 0x0201);
  EXPECT_THROW(reader.u16(), BadInput);
  EXPECT_THROW(reader.at(4), BadInput);
}

TEST(Hash, MatchesThePublishedVector) {
  EXPECT_EQ(sha256_hex(as_bytes("abc")),
            "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

}  // namespace
}  // namespace capuchin
