#include "fuzz/target.h"
#include "report/ci/formats.h"
#include "report/html/html.h"
#include "report/json.h"
#include "report/summary.h"
#include "saved/file.h"
#include "saved/union.h"
#include "saved/verdict.h"

namespace capuchin::fuzz {

std::vector<std::string> seeds() {
  SavedRun run = read_saved_run(FIXTURE);
  // Pictures would take most of the mutations.
  const auto shrink = [](std::string& png) { png.resize(std::min<std::size_t>(png.size(), 4)); };
  shrink(run.report.first_screen);
  for (MapPage& page : run.report.map) shrink(page.thumbnail.png);
  for (Finding& finding : run.report.findings) {
    shrink(finding.screenshot);
    for (Screenshot& shot : finding.step_screenshots) shrink(shot.png);
  }
  const std::string file = encoded(run);
  return {file.substr(file.find('\n') + 1)};
}

// The input gets the right checksum.
void feed(std::string_view input) {
  const SavedRun run = decoded(first_line_for(input) + std::string(input));
  Union both(run);
  both.add(run);
  SavedRun merged = std::move(both).result();
  require(merged.report.coverage.own.lines == run.report.coverage.own.lines,
          "a run adds no coverage to itself");
  judge_progress(merged);
  encoded(merged);
  const Report& report = merged.report;
  report_json(report);
  report_html(report, {});
  summary(report, {}, false);
  junit_xml(report, {});
  sarif(report, {});
  jacoco_xml(report);
  lcov(report.coverage, {});
}

}  // namespace capuchin::fuzz
