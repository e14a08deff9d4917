#include "report/json.h"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/file.h"
#include "unit/report/sample.h"

namespace capuchin {
namespace {

using Json = nlohmann::json;
using testing::EndsWith;

TEST(ReportJson, KeepsTheContract) {
  Report report = sample_report();
  report.limits.add("native library libfoo.so", 3);
  report.limits.add_unanswered("IFoo.bar", 2);
  report.coverage.own.lines = {812, 1033};
  const Json json = Json::parse(report_json(report));
  EXPECT_EQ(json["format"], 1);
  EXPECT_EQ(json["app"], R"({"package": "org.example", "sha256": "abc"})"_json);
  EXPECT_EQ(json["launched"], true);
  EXPECT_EQ(json["events"], 12);
  EXPECT_EQ(json["seconds"], R"({"startup": 0, "exploring": 0, "triage": 0, "progress": []})"_json);
  EXPECT_EQ(json["coverage"]["lines"], R"({"covered": 812, "total": 1033})"_json);
  EXPECT_EQ(json["limits"], R"([{"what": "native library libfoo.so", "count": 3}])"_json);
  EXPECT_EQ(json["unanswered_calls"], R"([{"what": "IFoo.bar", "count": 2}])"_json);
  const Json expected = R"json({
    "id": "3f9a1c0e", "kind": "crash", "verdict": "confirmed", "reach": "user",
    "found_by": "guided", "exception": "java.lang.Boom", "frames": ["org.example.A.b(A.java:4)"],
    "file": "findings/3f9a1c0e.json"})json"_json;
  for (const auto& field : expected.items()) {
    EXPECT_EQ(json["findings"][0].at(field.key()), field.value());
  }
}

class FindingFile : public testing::Test {
 protected:
  std::string complaint(const std::string& content) {
    write_file(path, content);
    try {
      read_finding(path);
    } catch (const BadInput& error) {
      return error.what();
    }
    return "none";
  }

  std::string complaint_with(const std::string& pointer, const Json& value) {
    Json json = Json::parse(text);
    json[Json::json_pointer(pointer)] = value;
    return complaint(json.dump());
  }

  TemporaryFolder folder;
  std::filesystem::path path = folder.path() / "finding.json";
  Report report = sample_report();
  std::string text = finding_json(report.findings[0], report.app);
};

TEST_F(FindingFile, StandsAlone) {
  write_file(path, text);
  const SavedFinding saved = read_finding(path);
  EXPECT_EQ(saved.id, "3f9a1c0e");
  EXPECT_EQ(saved.app.package, "org.example");
  EXPECT_TRUE(saved.sequence == report.findings[0].sequence);
}

TEST_F(FindingFile, KeepsCallsAndTheEventsBehindThem) {
  const Call call{"a.B$1", "on", "(I)V", {{"1", "\"7\""}}, {.extras = {{"k", "int", "1"}}},
                  3,       true};
  Finding& finding = report.findings[0];
  finding.screens.clear();
  finding.sequence.events = {
      {.kind = EventKind::call, .call = call},
      {.kind = EventKind::trim_memory, .number = 40},
      {.kind = EventKind::sensor, .number = 4, .reading = {0.1F, -20}},
      Event::server("GET a/{}", {Fault::Kind::value, 0, "/a/0", "null", true})};
  text = finding_json(finding, report.app);
  write_file(path, text);
  EXPECT_TRUE(read_finding(path).sequence == finding.sequence);
  EXPECT_THAT(complaint_with("/steps/0/call/values/1", 7), EndsWith("values.1 must be a string"));
  EXPECT_THAT(complaint_with("/steps/2/reading/0", 1e300), EndsWith("must be a number"));
  EXPECT_THAT(complaint_with("/steps/3/field", "a"), EndsWith("such as /items/0/name"));
  EXPECT_THAT(complaint_with("/steps/3/value", "nul"), EndsWith("must be JSON in a text"));
}

TEST_F(FindingFile, SaysWhatIsWrongWithIt) {
  EXPECT_THAT(complaint(text.substr(0, 100)),
              testing::HasSubstr("it is not JSON: parse error at line"));
  EXPECT_THAT(complaint("[]"), EndsWith("it has no format"));
  EXPECT_THAT(complaint(report_json(report)), EndsWith("from its findings folder"));
  EXPECT_THAT(complaint_with("/format", 2), EndsWith("format must be 1"));
  EXPECT_THAT(complaint_with("/seed", -1), EndsWith("seed must be a whole number"));
  EXPECT_THAT(complaint_with("/steps/4/points", Json::array()),
              EndsWith("steps[4].points must be 4 or more"));
  EXPECT_THAT(complaint_with("/steps/1/action", "dance"), testing::HasSubstr("steps[1].action"));
  EXPECT_THAT(complaint_with("/device/width", 1LL << 40), testing::HasSubstr("device.width"));
}

}  // namespace
}  // namespace capuchin
