#include "package/apk.h"

#include <gmock/gmock.h>

#include "base/error.h"
#include "base/hash.h"
#include "package/resources/unicode.h"
#include "package/zip.h"
#include "unit/package/test_apk.h"

namespace capuchin::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

// Why a file with this content is refused. Checks that it is one line, which names the file.
std::string refusal(std::string_view content) {
  const TemporaryFolder folder;
  const std::filesystem::path path = folder.path() / "app.apk";
  write_file(path, content);
  try {
    read_apk(path);
  } catch (const BadInput& error) {
    const std::string_view message = error.what();
    EXPECT_TRUE(message.starts_with(path.string() + ": ")) << message;
    EXPECT_EQ(message.find('\n'), std::string_view::npos) << message;
    return error.what();
  }
  return "accepted";
}

std::string refusal_of_zip(const Files& files) { return refusal(make_zip(files)); }

// Changes a field of the first entry in the zip's directory.
std::string with_field(std::string zip, std::size_t offset, std::uint32_t value) {
  std::string bytes;
  put<std::uint32_t>(bytes, value);
  return zip.replace(zip.find("PK\1\2") + offset, bytes.size(), bytes);
}

constexpr std::size_t crc_field = 16;
constexpr std::size_t size_field = 24;

TEST(Apk, HasDexImagesInAndroidsOrderUpToTheFirstGap) {
  TestApk built(manifest_xml(""));
  for (const int number : {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12}) {
    built.files["classes" + std::to_string(number) + ".dex"] = std::to_string(number);
  }
  built.files["assets/classes11.dex"] = "asset";
  const Apk apk = built.read();
  std::vector<std::string_view> contents;
  contents.reserve(apk.dex.size());
  for (const DexImage& image : apk.dex) contents.push_back(as_text(image.bytes));
  EXPECT_THAT(contents, ElementsAre("first", "2", "3", "4", "5", "6", "7", "8", "9", "10"));
  EXPECT_EQ(apk.dex.back().name, "classes10.dex");
  EXPECT_EQ(apk.sha256, sha256_hex(as_bytes(read_file(apk.path))));
}

TEST(Apk, ListsNativeLibrariesAndNeedsNoResources) {
  TestApk built(manifest_xml(""));
  built.files.erase("resources.arsc");
  for (const char* name :
       {"lib/x86_64/liba.so", "lib/x86/notes.txt", "lib/libb.so", "assets/x86/libc.so"}) {
    built.files[name] = "";
  }
  EXPECT_THAT(built.read().native_libraries, ElementsAre(NativeLibrary{"x86_64", "liba.so"}));
}

TEST(Apk, SaysWhatAFileIsInstead) {
  EXPECT_THAT([] { read_apk("/no/such.apk"); }, ThrowsMessage<BadInput>(HasSubstr("No such file")));
  EXPECT_THAT([] { read_apk("/"); }, ThrowsMessage<BadInput>(HasSubstr("folder")));
  EXPECT_THAT(refusal(""), HasSubstr("empty"));
  EXPECT_THAT(refusal("<html>"), HasSubstr("not a zip archive"));
  EXPECT_THAT(refusal("dex\n035"), HasSubstr("bare dex file"));
  EXPECT_THAT(refusal("version https://git-lfs.github.com/spec/v1\n"), HasSubstr("git lfs pull"));
  EXPECT_THAT(refusal_of_zip({}), HasSubstr("without AndroidManifest.xml"));
  EXPECT_THAT(refusal_of_zip({{"a/B.class", ""}}), HasSubstr("(.jar)"));
  EXPECT_THAT(refusal_of_zip({{"AndroidManifest.xml", ""}, {"classes.jar", ""}}),
              HasSubstr("(.aar)"));
  EXPECT_THAT(refusal_of_zip({{"AndroidManifest.xml", "<manifest/>"}}), HasSubstr("plain text"));
}

TEST(Apk, MustBeAWholeAppWithCode) {
  const auto refusal_of = [](std::string_view body, std::string_view attributes) {
    return refusal_of_zip(TestApk(manifest_xml(body, attributes)).files);
  };
  EXPECT_THAT(refusal_of("", R"(split="config.de")"), HasSubstr("split APK (\"config.de\")"));
  EXPECT_THAT(refusal_of("", R"(android:isSplitRequired="true")"), HasSubstr("without its split"));
  EXPECT_THAT(refusal_of(R"(<application android:hasCode="false"/>)", ""), HasSubstr("no code"));

  TestApk built(manifest_xml(""));
  built.files.erase("classes.dex");
  EXPECT_THAT(refusal_of_zip(built.files), HasSubstr("no code"));
}

TEST(Apk, IsRefusedWhereverItIsCutOff) {
  const std::string whole = make_zip(TestApk(manifest_xml("")).files);
  ASSERT_EQ(refusal(whole), "accepted");
  for (std::size_t size = 2; size < whole.size(); ++size) {
    ASSERT_THAT(refusal(whole.substr(0, size)), HasSubstr("truncated"));
  }
}

TEST(Zip, ReadsWhatAndroidReads) {
  const Files files{{"empty", ""}, {"text", std::string(5000, 'a')}};
  constexpr std::uint16_t encrypted = 1;
  for (const ZipOptions options :
       {ZipOptions{}, {.deflate = false}, {.zip64 = true}, {.flags = encrypted}}) {
    const std::string bytes = make_zip(files, options);
    const ZipArchive zip(as_bytes(bytes));
    for (const auto& [name, content] : files) EXPECT_EQ(as_text(zip.extract(name, 5000)), content);
  }
}

TEST(Zip, FindsItsEndBeforeAComment) {
  std::string bytes = make_zip({{"a", "content"}});
  bytes[bytes.size() - 2] = 30;
  bytes += "PK\5\6" + std::string(26, 'c');
  EXPECT_TRUE(ZipArchive(as_bytes(bytes)).contains("a"));
}

TEST(Zip, RefusesANameThatOccursTwice) {
  std::string bytes = make_zip({{"a\n1", ""}, {"a\n2", ""}});
  bytes.replace(bytes.rfind("a\n2"), 3, "a\n1");
  EXPECT_THAT(refusal(bytes), HasSubstr(R"(holds "a\n1" twice)"));
}

TEST(Zip, RefusesBombsAndDamage) {
  EXPECT_THAT(refusal_of_zip({{"AndroidManifest.xml", std::string(9 << 20, '\0')}}),
              HasSubstr("too large"));
  const std::string zip = make_zip({{"AndroidManifest.xml", std::string(5000, '\0')}});
  EXPECT_THAT(refusal(with_field(zip, size_field, 100)), HasSubstr("cannot be unpacked"));
  EXPECT_THAT(refusal(with_field(zip, size_field, 5001)), HasSubstr("cannot be unpacked"));
  EXPECT_THAT(refusal(with_field(zip, crc_field, 1)), HasSubstr("checksum"));
}

TEST(Unicode, JoinsSurrogatesAndReplacesWhatIsMalformed) {
  EXPECT_EQ(utf8_from_utf16(u"aé猿🐒"), "aé猿🐒");
  EXPECT_EQ(utf8_from_utf16(std::u16string{0xd83d, u'a'}), "\uFFFDa");
  EXPECT_EQ(valid_utf8("aé猿🐒"), "aé猿🐒");
  EXPECT_EQ(valid_utf8("\xed\xa0\xbd\xed\xb0\x92"), "🐒");
  EXPECT_EQ(valid_utf8("\xff-\xe7\x8c"), "\uFFFD-\uFFFD");
}

}  // namespace
}  // namespace capuchin::testing
