#pragma once

#include <string>

// Where a run's files lie in its output folder.
namespace capuchin::file_names {

constexpr auto report = "report.json";
constexpr auto first_screen = "first-screen.png";
constexpr auto html = "report.html";
constexpr auto sequences = "sequences.json";
constexpr auto hashes = "hashes.json";
constexpr auto explored = "explored.jsonl";
constexpr auto junit = "junit.xml";
constexpr auto sarif = "findings.sarif";
constexpr auto lcov = "coverage.lcov";
constexpr auto jacoco = "jacoco.xml";
constexpr auto saved_run = "run.saved";
// Of a run that has not yet replaced the results of the one before.
constexpr auto next_saved_run = "next.saved";
// The results of a run that tested nothing, beside those of the one before.
constexpr auto untested_folder = "no-verdict";

inline std::string unfinished_run(int number) {
  return "unfinished-" + std::to_string(number) + ".saved";
}
inline std::string finding(const std::string& id) { return "findings/" + id + ".json"; }
inline std::string screenshot(const std::string& id) { return "findings/" + id + ".png"; }
inline std::string log(const std::string& device) { return "logs/worker-" + device + ".log"; }

// Matches the files that the next run replaces, and nothing outside the folder.
constexpr auto pattern =
    R"(report\.(json|html)|(sequences|hashes)\.json|junit\.xml|findings\.sarif|coverage\.lcov|jacoco\.xml|)"
    R"((run|next)\.saved|explored\.jsonl|first-screen\.png|findings/[0-9a-f]{8}\.(json|png)|logs/worker-\w+\.log)";

}  // namespace capuchin::file_names
