#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>

#include "base/text.h"
#include "base/version.h"
#include "model/code/app_code.h"
#include "oracles/signature.h"
#include "report/ci/formats.h"
#include "report/names.h"
#include "report/plain_words.h"
#include "report/verdict_words.h"

namespace capuchin {
namespace {

using Json = nlohmann::ordered_json;

// In a message, brackets make links and braces make placeholders.
Json message_of(std::string_view text) {
  std::string plain;
  for (const char letter : printable_lines(text)) {
    if (letter == '[' || letter == ']' || letter == '\\') plain += '\\';
    if (letter == '{' || letter == '}') plain += letter;
    plain += letter;
  }
  return {{"text", plain}};
}

std::string uri_of(std::string_view path) {
  std::string uri = path.starts_with('/') ? "file://" : "";
  for (const char letter : path) {
    const auto code = static_cast<unsigned char>(letter);
    const bool is_plain =
        std::isalnum(code) != 0 || std::string_view("/._-").find(letter) != std::string_view::npos;
    uri += is_plain ? std::string(1, letter) : fmt::format("%{:02X}", code);
  }
  return uri;
}

const StackFrame* app_frame_of(const Signature& signature) {
  for (const Thrown& thrown : signature.violation.chain) {
    const auto found = std::ranges::find(thrown.frames, signature.app_frame, frame_text);
    if (found != thrown.frames.end()) return &*found;
  }
  return nullptr;
}

// Code scanning shows no result that lacks a file, so the manifest stands in.
Json location_of(const Signature& signature, const Sources& sources) {
  const StackFrame* frame = app_frame_of(signature);
  std::string path = sources.path_of("", "AndroidManifest.xml");
  if (frame != nullptr) {
    const bool names_file = frame->file.find('.') != std::string::npos;
    path = sources.path_of(package_of(frame->class_name),
                           names_file ? frame->file : usual_source_file(frame->class_name));
  }
  Json location{{"physicalLocation",
                 {{"artifactLocation", {{"uri", uri_of(path)}}},
                  {"region", {{"startLine", frame == nullptr ? 1 : std::max(frame->line, 1)}}}}}};
  if (frame != nullptr)
    location["logicalLocations"].push_back(
        {{"fullyQualifiedName", frame->class_name + "." + frame->method}, {"kind", "function"}});
  return location;
}

Json result_of(const Finding& finding, const Report& report, const Presentation& presentation) {
  const Signature& signature = finding.signature;
  // Only what fails the run has the level of an error.
  const Severity level = counts(finding, presentation.fail_on)
                             ? Severity::error
                             : std::max(severity_of(finding), Severity::warning);
  Json result{
      {"ruleId", name_of(signature.violation.kind)},
      {"level", name_of(level)},
      {"message", message_of(fmt::format("{}\n{} {}, {}.\n{}", headline(signature),
                                         title_of(signature.violation.kind), signature.id,
                                         verdict_words(finding), steps_text(finding.sequence)))},
      {"locations", Json::array({location_of(signature, presentation.sources)})},
      {"partialFingerprints",
       {{"capuchinId/v1", signature.id}, {"primaryLocationLineHash", signature.id + ":1"}}},
      {"properties",
       {{"severity", name_of(severity_of(finding))},
        {"verdict", name_of(finding.verdict)},
        {"reach", name_of(finding.sequence.reach())}}}};
  if (report.baseline) result["baselineState"] = finding.known ? "unchanged" : "new";
  if (finding.suppression && finding.is_suppressed())
    result["suppressions"].push_back(
        {{"kind", "external"}, {"justification", finding.suppression->reason}});
  return result;
}

Json rule_of(FindingKind kind) {
  return {{"id", name_of(kind)},
          {"shortDescription", message_of(title_of(kind))},
          {"fullDescription", message_of(oracle_for(kind).words().description)},
          {"help",
           message_of(
               "Take the steps in the message, or give the finding's file to `capuchin replay`.")}};
}

}  // namespace

std::string sarif(const Report& report, const Presentation& presentation) {
  Json rules = Json::array();
  for (const FindingKind kind : finding_kinds) rules.push_back(rule_of(kind));
  const ExitCode code = exit_code(report, presentation.fail_on);
  const bool has_verdict = code != ExitCode::no_verdict;
  Json invocation{{"executionSuccessful", has_verdict}, {"exitCode", static_cast<int>(code)}};
  const auto notify = [&invocation](const char* level, const std::string& text) {
    invocation["toolExecutionNotifications"].push_back(
        {{"level", level}, {"message", message_of(text)}});
  };
  if (!report.reason.empty()) notify(has_verdict ? "warning" : "error", report.reason);
  for (const Wall& wall : report.walls)
    notify("warning", "The run met a wall: " + plain_words(wall));
  Json results = Json::array();
  for (const Finding& finding : report.findings) {
    if (!is_set_apart(finding, presentation.fail_on))
      results.push_back(result_of(finding, report, presentation));
  }
  const Json run{
      {"tool",
       {{"driver", {{"name", "Capuchin"}, {"version", program_version()}, {"rules", rules}}}}},
      {"invocations", Json::array({invocation})},
      {"results", results}};
  const Json log{{"version", "2.1.0"}, {"runs", Json::array({run})}};
  return log.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace capuchin
