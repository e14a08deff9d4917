#include "package/resources/resource_table.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <sstream>

#include "package/zip.h"
#include "unit/package/table_encoder.h"
#include "unit/package/test_apk.h"

namespace capuchin::testing {
namespace {

using Type = ResourceValue::Type;

// The many strings leave gaps in the other configurations, which makes them worth a sparse list.
Files sample_values() {
  Files values{{"values", R"(<string name="by_level">plain</string>
                    <string name="by_language">plain</string>
                    <string name="chain">@string/by_level</string>
                    <string name="circle">@string/circle</string>
                    <string name="foreign">@android:string/ok</string>
                    <string name="wide">é猿🐒</string>
                    <integer name="number">-7</integer>
                    <string-array name="list"><item>one</item></string-array>)"},
               {"values-v28", R"(<string name="by_level">28</string>)"},
               {"values-v29", R"(<string name="by_level">29</string>)"},
               {"values-v99", R"(<string name="by_level">99</string>)"},
               {"values-land-v30", R"(<string name="by_level">landscape</string>)"},
               {"values-de-v30", R"(<string name="by_level">German</string>)"},
               {"values-en", R"(<string name="by_language">English</string>
                       <string name="english">English</string>)"}};
  for (std::size_t i = 0; i < 20; ++i) {
    values["values"] +=
        fmt::format(R"(<string name="s{}">{}</string>)", i, std::string(i * 20, 'x'));
  }
  return values;
}

TestApk sample_apk(std::vector<std::string> options = {}) {
  options.emplace_back("--no-resource-removal");
  return TestApk(manifest_xml(R"(<uses-sdk android:minSdkVersion="27"/>)"), sample_values(),
                 options);
}

// As aapt2 lists them, by names such as "string/wide".
std::map<std::string, std::uint32_t> resource_ids(const TestApk& apk) {
  std::map<std::string, std::uint32_t> ids;
  std::istringstream dump(apk.dump("resources"));
  for (std::string word, id, name; dump >> word;) {
    if (word == "resource" && dump >> id >> name) ids[name] = std::stoul(id, nullptr, 16);
  }
  return ids;
}

void expect_sample_values(const std::string& bytes, const TestApk& apk) {
  const std::map<std::string, std::uint32_t> ids = resource_ids(apk);
  const auto value = [&](const std::string& name, int api_level = 35) {
    return ResourceTable(as_bytes(bytes), api_level)
        .resolve({.type = Type::reference, .data = ids.at(name)});
  };
  EXPECT_EQ(value("string/by_level").text, "29");
  EXPECT_EQ(value("string/by_level", 28).text, "28");
  EXPECT_EQ(value("string/by_level", 27).text, "plain");
  EXPECT_EQ(value("string/by_language").text, "plain");
  EXPECT_EQ(value("string/english").text, "English");
  EXPECT_EQ(value("string/chain").text, "29");
  EXPECT_EQ(value("string/wide").text, "é猿🐒");
  EXPECT_EQ(value("string/s19").text, std::string(380, 'x'));
  EXPECT_EQ(value("integer/number").type, Type::decimal);
  EXPECT_EQ(static_cast<int>(value("integer/number").data), -7);
  EXPECT_EQ(value("string/circle").type, Type::null);
  EXPECT_EQ(value("string/foreign").type, Type::null);
  EXPECT_EQ(value("array/list").type, Type::null);
}

TEST(ResourceTable, ReadsWhatAapt2Writes) {
  const TestApk apk = sample_apk();
  expect_sample_values(apk.files.at("resources.arsc"), apk);
}

TEST(ResourceTable, ReadsAapt2sSparseTable) {
  const TestApk apk = sample_apk({"--enable-sparse-encoding"});
  ASSERT_LT(apk.files.at("resources.arsc").size(), sample_apk().files.at("resources.arsc").size());
  expect_sample_values(apk.files.at("resources.arsc"), apk);
}

TEST(ResourceTable, ReadsEveryMixOfOffsetsAndEntries) {
  const TestApk apk = sample_apk();
  const std::string& plain = apk.files.at("resources.arsc");
  for (const Offsets offsets : {Offsets::wide, Offsets::narrow, Offsets::sparse}) {
    for (const bool compact : {false, true}) {
      SCOPED_TRACE(fmt::format("offsets {}, compact {}", static_cast<int>(offsets), compact));
      const std::string table = reencode_table(plain, offsets, compact);
      EXPECT_EQ(table == plain, offsets == Offsets::wide && !compact);
      expect_sample_values(table, apk);
    }
  }
}

// Today's aapt2 wrote it, with sparse lists and 16-bit offsets. The ids are from android.R.
TEST(ResourceTable, ReadsAndroidsOwn) {
  const MappedFile jar(FRAMEWORK_JAR);
  const Bytes bytes = ZipArchive(jar.bytes()).extract("resources.arsc", jar.bytes().size());
  const ResourceTable table(bytes, 35);
  const auto value = [&table](std::uint32_t id) {
    return table.resolve({.type = Type::reference, .data = id});
  };
  EXPECT_EQ(value(0x01040000).text, "Cancel");
  EXPECT_EQ(value(0x0104000a).text, "OK");
  EXPECT_EQ(value(0x0106000c).data, 0xff000000);  // color.black
  EXPECT_EQ(value(0x010e0003).data, 999);         // integer.status_bar_notification_info_maxnum
}

}  // namespace
}  // namespace capuchin::testing
