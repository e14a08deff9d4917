#include "base/version.h"
#include "report/ci/formats.h"
#include "report/ci/xml.h"
#include "report/names.h"
#include "report/plain_words.h"
#include "report/verdict_words.h"

namespace capuchin {
namespace {

// It stays the same from run to run, so that a CI service can show its history.
pugi::xml_node add_case(pugi::xml_node suite, const Report& report, FindingKind kind,
                        const std::string& id, const std::string& exception) {
  return add_element(suite, "testcase",
                     {{"classname", report.app.package},
                      {"name", fmt::format("{} {}: {}", title_of(kind), id, exception)},
                      {"time", 0}});
}

void add_finding(pugi::xml_node suite, const Report& report, const Finding& finding,
                 const Presentation& presentation) {
  const Signature& signature = finding.signature;
  const pugi::xml_node test =
      add_case(suite, report, signature.violation.kind, signature.id, signature.exception);
  const std::string details =
      fmt::format("{}\nReplay: {}\n\n{}", steps_text(finding.sequence),
                  presentation.command_to_replay(finding), stack_text(signature.violation.chain));
  if (counts(finding, presentation.fail_on)) {
    add_element(test, "failure", {{"type", signature.exception}, {"message", headline(signature)}},
                details);
  } else if (finding.known || finding.is_suppressed()) {
    add_element(test, "skipped", {{"message", standing_words(finding)}}, details);
  } else {
    add_element(test, "skipped",
                {{"message", fmt::format("Below the level of --fail-on: {}, {}, with the reach {}",
                                         name_of(severity_of(finding)), name_of(finding.verdict),
                                         name_of(finding.sequence.reach()))}},
                details);
  }
  if (!finding.log.empty()) add_element(test, "system-out", {}, finding.log);
}

}  // namespace

std::string junit_xml(const Report& report, const Presentation& presentation) {
  const std::string seconds = fmt::format(
      "{:.2f}", report.seconds.startup + report.seconds.exploring + report.seconds.triage);
  pugi::xml_document document;
  pugi::xml_node suite = add_element(add_element(document, "testsuites", {}), "testsuite",
                                     {{"name", "Capuchin"}, {"time", seconds}});
  add_element(add_element(suite, "properties", {}), "property",
              {{"name", "capuchin.version"}, {"value", program_version()}});
  const pugi::xml_node run = add_element(
      suite, "testcase",
      {{"classname", report.app.package}, {"name", "The app was tested"}, {"time", seconds}});
  if (exit_code(report, presentation.fail_on) == ExitCode::no_verdict)
    add_element(run, "error", {{"type", "NoVerdict"}, {"message", report.reason}});
  add_element(run, "system-out", {}, verdict_line(report, presentation.fail_on));

  for (const Finding& finding : report.findings) {
    if (!is_set_apart(finding, presentation.fail_on))
      add_finding(suite, report, finding, presentation);
  }
  for (const Recheck& old : report.baseline.value_or(std::vector<Recheck>())) {
    if (old.state == RecheckState::still_there) continue;
    const pugi::xml_node test = add_case(suite, report, old.kind, old.id, old.exception);
    if (old.state == RecheckState::not_checked)
      add_element(test, "skipped", {{"message", plain_words(old)}});
  }
  for (const auto& [name, query] : {std::pair{"tests", "testcase"},
                                    {"failures", "*/failure"},
                                    {"errors", "*/error"},
                                    {"skipped", "*/skipped"}})
    suite.append_attribute(name) = suite.select_nodes(query).size();
  return text_of(document);
}

}  // namespace capuchin
