#include "package/zip_writer.h"

#include <gtest/gtest.h>

#include "package/zip.h"

namespace capuchin {
namespace {

TEST(ZipWriter, HoldsAnyNumberOfEntries) {
  for (const std::size_t count : {0, 1, 65535, 70000}) {
    const TemporaryFolder folder;
    ZipWriter writer(folder.path() / "a.jar");
    for (std::size_t i = 0; i < count; ++i) writer.add(std::to_string(i), std::to_string(i * 2));
    std::move(writer).finish();
    const std::string jar = read_file(folder.path() / "a.jar");
    const ZipArchive archive(as_bytes(jar));
    ASSERT_EQ(archive.entries().size(), count);
    if (count == 0) continue;
    EXPECT_EQ(as_text(archive.extract(std::to_string(count - 1), 10)),
              std::to_string(count * 2 - 2));
  }
}

TEST(ZipWriter, LeavesNothingUnlessItIsFinished) {
  const TemporaryFolder folder;
  ZipWriter(folder.path() / "a.jar").add("A.class", std::string(1 << 20, 'a'));
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

}  // namespace
}  // namespace capuchin
