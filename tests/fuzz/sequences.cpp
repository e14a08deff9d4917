#include "base/error.h"
#include "formats/binary.h"
#include "fuzz/target.h"
#include "report/export/export.h"
#include "report/json.h"
#include "report/plain_words.h"
#include "unit/report/sample.h"

namespace capuchin::fuzz {

std::vector<std::string> seeds() {
  const Report report = sample_report();
  const Intent intent{.action = "a.VIEW",
                      .component = "org.example.Main",
                      .data = "x://y",
                      .extras = {{"k", "Bundle", "", {{"n", "int", "1"}}}},
                      .verbatim = true};
  const Sequence rare = report.findings.front().sequence.with(
      {{.kind = EventKind::intent, .intent = intent},
       {.kind = EventKind::call, .call = {"a.B", "c", "(I)V", {{"p1", "2"}}}},
       {.kind = EventKind::sensor, .number = 1, .reading = {1.5F}},
       {.kind = EventKind::notification, .text = "Title"}});
  return {finding_json(report.findings.front(), report.app), sequence_json(rare, report.app)};
}

void feed(std::string_view input) {
  const SavedFinding saved = read_finding(InputFile(input).path());
  const std::string text = stored_json(saved.sequence);
  try {
    require(stored_json(from_stored_json<Sequence>(text)) == text,
            "what is written reads back the same");
  } catch (const BadInput& refusal) {
    require(false, std::string("what is written can be read: ") + refusal.what());
  }
  adb_line(saved.sequence, saved.app.package);
  for (const auto write :
       {export_maestro, export_robo, export_adb, export_monkey, export_uiautomator})
    write(saved);
}

}  // namespace capuchin::fuzz
