// The files in tests/formats/1 were written by the first release, and never change.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "base/file.h"
#include "formats/binary.h"
#include "report/json.h"
#include "saved/file.h"
#include "search/graph/screen_graph.h"

namespace capuchin {
namespace {

using Json = nlohmann::json;

// Keys may have been added since, and a step may be worded otherwise.
Json reduced_to(const Json& old, Json now) {
  if (now.is_array()) {
    for (std::size_t index = 0; index < std::min(old.size(), now.size()); ++index)
      now[index] = reduced_to(old[index], now[index]);
  }
  if (!now.is_object()) return now;
  Json kept = Json::object();
  for (const auto& [key, value] : now.items()) {
    if (old.contains(key)) kept[key] = key == "says" ? old[key] : reduced_to(old[key], value);
  }
  return kept;
}

// The bytes of each text or message with that number.
std::vector<std::string> parts_of(std::string_view message, int number) {
  std::vector<std::string> parts;
  auto take = [&](auto& list) { list(number, parts); };
  read_binary(message, take);
  return parts;
}

class Format1 : public testing::Test {
 protected:
  void expect_as_in(const std::string& name, const std::string& text) {
    const Json old = Json::parse(read_file(folder / name));
    EXPECT_EQ(reduced_to(old, Json::parse(text)).dump(1), old.dump(1));
  }

  std::filesystem::path folder = FORMAT_1;
  std::string file = read_file(folder / "run.saved");
  SavedRun run = decoded(file);
};

TEST_F(Format1, ASavedRunGivesTheSameJson) {
  const Report report = decoded(encoded(run)).report;
  expect_as_in("report.json", report_json(report));
  const auto finding = std::ranges::find_if(
      report.findings, [](const Finding& each) { return each.signature.id == "52a32434"; });
  ASSERT_NE(finding, report.findings.end());
  expect_as_in("findings/52a32434.json", finding_json(*finding, report.app));
  EXPECT_TRUE(read_finding(folder / "findings/52a32434.json").sequence == finding->sequence);
}

TEST_F(Format1, ItsSequencesAreWrittenAsTheyWereRead) {
  run.report.sequences = read_baseline(folder).sequences;
  expect_as_in("sequences.json", sequences_json(run.report));
}

// The parts with steps are left out, since they hold the steps' words.
TEST_F(Format1, ASavedRunIsWrittenWithTheSameBytes) {
  const std::string again = encoded(run);
  const auto content_of = [](std::string_view whole) { return whole.substr(whole.find('\n') + 1); };
  for (const int number : {1, 2, 5, 13, 15, 18, 20, 21, 25, 27, 29, 33, 34, 35, 36})
    EXPECT_TRUE(parts_of(content_of(again), number) == parts_of(content_of(file), number))
        << number;
  EXPECT_TRUE(encoded(decoded(again)) == again);
}

TEST_F(Format1, TheGraphKeepsEachOfItsActionsAndStates) {
  ScreenGraph graph;
  graph.absorb(run.exploration.model);
  const std::string again = graph.saved();
  for (const int actions_or_visits : {1, 3}) {
    EXPECT_THAT(parts_of(again, actions_or_visits), testing::UnorderedElementsAreArray(parts_of(
                                                        run.exploration.model, actions_or_visits)));
  }
  // A state names actions by their places, which may differ.
  EXPECT_EQ(parts_of(again, 2).size(), parts_of(run.exploration.model, 2).size());
}

}  // namespace
}  // namespace capuchin
