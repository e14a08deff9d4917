#include "dex/dex_file.h"

#include <gtest/gtest.h>

#include <cstring>

#include "base/file.h"

namespace capuchin::dex {
namespace {

// Offsets in the header.
constexpr std::size_t version = 4;
constexpr std::size_t file_size = 0x20;
constexpr std::size_t string_count = 0x38;
constexpr std::size_t strings_offset = 0x3c;
constexpr std::size_t class_count = 0x60;
constexpr std::size_t classes_offset = 0x64;
constexpr std::size_t container_size = 0x70;
constexpr std::size_t container_header_size = 0x78;

std::string sample() { return read_file(INPUTS "/sample.dex"); }

std::size_t number_at(const std::string& image, std::size_t offset) {
  return ByteReader(as_bytes(image), "the sample").at(offset).u32();
}

void set_number(std::string& image, std::size_t offset, std::size_t value) {
  std::memcpy(&image[offset], &value, 4);
}

std::string error_of(std::string_view image) {
  try {
    DexFile::read_all(as_bytes(image));
  } catch (const BadInput& error) {
    return error.what();
  }
  return "";
}

TEST(DexFile, CountsClassesAndMethods) {
  const std::string image = sample();
  const std::vector<DexFile> files = DexFile::read_all(as_bytes(image));
  ASSERT_EQ(files.size(), 1);
  EXPECT_EQ(files[0].version(), 35);
  EXPECT_EQ(files[0].class_count(), 4);
  EXPECT_EQ(files[0].defined_method_count(), 6);
  EXPECT_EQ(files[0].class_descriptor(3), "Lsample/Sample;");
  EXPECT_THROW(files[0].class_descriptor(4), BadInput);
}

TEST(DexFile, TakesOnlyKnownVersions) {
  EXPECT_EQ(error_of(sample().replace(version, 3, "040")), "");
  EXPECT_EQ(error_of(sample().replace(version, 3, "042")),
            "dex version 042 is not supported, only 035 to 041");
  EXPECT_EQ(error_of("no dex file at all"), "a dex file is damaged: it does not start like one");
}

TEST(DexFile, RefusesEveryTruncation) {
  const std::string image = sample();
  for (std::size_t size = 0; size < image.size(); ++size) {
    EXPECT_NE(error_of(image.substr(0, size)), "") << size;
  }
}

// The first file gets one class and the second the rest. Both use strings that lie in the second.
TEST(DexFile, ReadsEachFileOfAContainer) {
  std::string image = sample().replace(version, 3, "041");
  const std::string strings =
      image.substr(number_at(image, strings_offset), 4 * number_at(image, string_count));
  const std::size_t second = image.size();
  set_number(image, strings_offset, second + container_header_size);
  set_number(image, container_size, second + container_header_size + strings.size());
  image += image.substr(0, container_header_size) + strings;
  set_number(image, class_count, 1);
  set_number(image, second + file_size, image.size() - second);
  set_number(image, second + class_count, 3);
  set_number(image, second + classes_offset, number_at(image, classes_offset) + 32);

  const std::vector<DexFile> files = DexFile::read_all(as_bytes(image));
  ASSERT_EQ(files.size(), 2);
  EXPECT_EQ(files[0].class_count(), 1);
  EXPECT_EQ(files[0].class_descriptor(0), "Landroid/app/Activity;");
  EXPECT_EQ(files[1].class_descriptor(2), "Lsample/Sample;");
}

}  // namespace
}  // namespace capuchin::dex
