// Whatever the damage, reading gives an app or one line of BadInput.

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "base/error.h"
#include "package/resources/binary_xml.h"
#include "unit/package/table_encoder.h"
#include "unit/package/test_apk.h"

namespace capuchin::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Files sample_files() {
  const std::string manifest = manifest_xml(R"(
      <application android:label="@string/label">
        <activity android:name=".Main" android:enabled="@bool/on">
          <intent-filter><action android:name="a"/><data android:host="@string/label"/></intent-filter>
        </activity>
      </application>)");
  return TestApk(manifest,
                 {{"values", R"(<string name="label">Label</string><bool name="on">true</bool>)"},
                  {"values-v21", R"(<bool name="on">false</bool>)"}})
      .files;
}

std::string damaged(std::string bytes) {
  const auto any_place = rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, bytes.size()));
  const auto any_byte = rc::gen::oneOf(rc::gen::arbitrary<char>(),
                                       rc::gen::element('\0', '\1', '\x7f', '\x80', '\xff'));
  for (int left = *rc::gen::inRange(1, 8); left > 0; --left) bytes[*any_place] = *any_byte;
  return bytes;
}

void expect_no_other_failure(const std::function<std::string()>& make_apk) {
  const TemporaryFolder folder;
  int refused = 0;
  EXPECT_TRUE(rc::check([&] {
    write_file(folder.path() / "app.apk", make_apk());
    try {
      RC_ASSERT(!read_apk(folder.path() / "app.apk").dex.empty());
    } catch (const BadInput& error) {
      ++refused;
      RC_ASSERT(std::string_view(error.what()).find('\n') == std::string_view::npos);
    }
  }));
  EXPECT_GT(refused, 0);
}

// The zip is made afterwards, or its checksum would stop every case.
void damage_entry(const Files& files, const std::string& name) {
  expect_no_other_failure([&] {
    Files changed = files;
    changed[name] = damaged(changed[name]);
    return make_zip(changed);
  });
}

TEST(Damage, ToTheZip) {
  const Files files = sample_files();
  expect_no_other_failure([&] { return damaged(make_zip(files)); });
  expect_no_other_failure([&] { return damaged(make_zip(files, {.zip64 = true})); });
}

TEST(Damage, ToTheManifest) { damage_entry(sample_files(), "AndroidManifest.xml"); }

TEST(Damage, ToTheResources) {
  Files files = sample_files();
  const std::string plain = files.at("resources.arsc");
  for (const Offsets offsets : {Offsets::wide, Offsets::narrow, Offsets::sparse}) {
    files["resources.arsc"] = reencode_table(plain, offsets, offsets == Offsets::narrow);
    damage_entry(files, "resources.arsc");
  }
}

std::string chunk(std::uint16_t type, const std::string& header, const std::string& body) {
  std::string bytes;
  put<std::uint16_t>(bytes, type);
  put<std::uint16_t>(bytes, 8 + header.size());
  put<std::uint32_t>(bytes, 8 + header.size() + body.size());
  return bytes + header + body;
}

// Binary XML that opens `depth` elements, all named by one string of `name_length` units.
std::string nested_xml(int depth, std::uint16_t name_length) {
  std::string pool_header;
  for (const std::uint32_t field : {1, 0, 0, 32, 0}) put<std::uint32_t>(pool_header, field);
  std::string pool(4, '\0');
  put<std::uint16_t>(pool, name_length);
  pool.append(std::size_t{2} * name_length, 'x');
  std::string chunks = chunk(0x001, pool_header, pool);
  const std::string start = chunk(0x102, std::string(8, '\0'), std::string(20, '\0'));
  const std::string end = chunk(0x103, std::string(8, '\0'), std::string(8, '\0'));
  for (int i = 0; i < depth; ++i) chunks.append(start).append(start).append(end);
  for (int i = 0; i < depth; ++i) chunks += end;
  return chunk(0x003, "", chunks);
}

TEST(BinaryXml, BoundsDepthAndText) {
  const auto parsing = [](const std::string& xml) {
    return [xml] { return parse_binary_xml(as_bytes(xml), "the file"); };
  };
  EXPECT_EQ(parsing(nested_xml(200, 1))().children.size(), 2);
  EXPECT_THAT(parsing(nested_xml(1000, 1)), ThrowsMessage<BadInput>(HasSubstr("too deeply")));
  EXPECT_THAT(parsing(nested_xml(200, 32000)), ThrowsMessage<BadInput>(HasSubstr("too large")));
}

}  // namespace
}  // namespace capuchin::testing
