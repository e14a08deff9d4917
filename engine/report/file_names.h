#pragma once

#include <string>

// Where a run's files lie in its output folder.
namespace capuchin::file_names {

constexpr auto report = "report.json";
constexpr auto first_screen = "first-screen.png";
constexpr auto html = "report.html";
constexpr auto sequences = "sequences.json";
constexpr auto explored = "explored.jsonl";
constexpr auto junit = "junit.xml";
constexpr auto sarif = "findings.sarif";
constexpr auto lcov = "coverage.lcov";
constexpr auto jacoco = "jacoco.xml";
constexpr auto saved_run = "run.saved";

inline std::string finding(const std::string& id) { return "findings/" + id + ".json"; }
inline std::string screenshot(const std::string& id) { return "findings/" + id + ".png"; }
inline std::string log(const std::string& device) { return "logs/worker-" + device + ".log"; }

// Matches all of the above, and nothing outside the folder.
constexpr auto pattern =
    R"(report\.(json|html)|sequences\.json|junit\.xml|findings\.sarif|coverage\.lcov|jacoco\.xml|)"
    R"(run\.saved|explored\.jsonl|first-screen\.png|findings/[0-9a-f]{8}\.(json|png)|logs/worker-\w+\.log)";

}  // namespace capuchin::file_names
