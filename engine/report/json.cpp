#include "report/json.h"

#include "base/version.h"
#include "formats/json_file.h"
#include "report/report_fields.h"

namespace capuchin {

void fields(JsonReader& list, SavedFinding& saved) {
  list("id", saved.id);
  list("kind", saved.kind);
  list("verdict", saved.verdict);
  list("shortened", saved.minimized);
  list("exception", saved.exception);
  list("message", saved.message);
  list("app_frame", saved.app_frame);
  list("reliance", saved.reliance);
  answers_field(list, "answers", saved.sequence.answers);
  list.include(saved.sequence);
  std::vector<StepScreen> steps;
  list("steps", steps);
  for (StepScreen& step : steps) {
    saved.screens.push_back(step.screen);
    saved.activities.push_back(std::move(step.activity));
  }
}

namespace {

using enum JsonWriter::Layout;

std::string file_of(const AppIdentity& app, JsonWriter::Layout layout,
                    const std::function<void(JsonWriter&)>& fill) {
  return JsonWriter::text(layout, [&](JsonWriter& root) {
    root("format", json_format);
    root("capuchin", program_version());
    root("app", app);
    fill(root);
  });
}

// A finding's own list cannot give this, since it does not know the app.
struct AdbLine {
  std::string line;

  void fields(JsonWriter& list) { list("adb", line, field::sparse); }
};

}  // namespace

std::string report_json(const Report& report) {
  std::vector<AdbLine> lines;
  lines.reserve(report.findings.size());
  for (const Finding& finding : report.findings)
    lines.push_back({adb_line(finding.sequence, report.app.package)});
  return file_of(report.app, indented, [&](JsonWriter& root) {
    root.include(report);
    root("findings", lines);
  });
}

std::string finding_json(const Finding& finding, const AppIdentity& app) {
  return file_of(app, indented, [&](JsonWriter& root) {
    root.include(finding);
    root.include(AdbLine{adb_line(finding.sequence, app.package)});
    root("chain", finding.signature.violation.chain);
    root("log", finding.log);
    root("answers", finding.sequence.answers.stubs(), field::sparse);
  });
}

std::string sequence_json(const Sequence& sequence, const AppIdentity& app) {
  return file_of(app, indented, [&](JsonWriter& root) { root.include(sequence); });
}

std::string sequences_json(const Report& report) {
  return file_of(report.app, one_line,
                 [&](JsonWriter& root) { root("sequences", report.sequences); });
}

std::string hashes_json(const Report& report) {
  return file_of(report.app, one_line,
                 [&](JsonWriter& root) { root("hashes", report.hashes.parts, field::hash); });
}

std::string explored_json_lines(const Report& report) {
  std::string lines;
  for (const Explored& each : report.explored) {
    Sequence whole = *each.start;
    whole.events.insert(whole.events.end(), each.events.begin(), each.events.end());
    lines += file_of(report.app, one_line, [&](JsonWriter& root) {
      root.include(whole);
      root("writes", each.writes);
    });
  }
  return lines;
}

SavedFinding read_finding(const std::filesystem::path& path) {
  SavedFinding saved;
  read_json_file(path, "a finding or a sequence", [&](JsonReader& root) {
    if (root.has("findings"))
      throw BadInput("it is a report; give a file from its findings folder");
    root.include(saved);
    root("app", saved.app, field::required_if(root.has("id")));
  });
  return saved;
}

Baseline read_baseline(const std::filesystem::path& path) {
  const auto report = std::filesystem::is_directory(path) ? path / file_names::report : path;
  Baseline baseline;
  read_json_file(report, "a report", [&](JsonReader& root) {
    root("app", baseline.app, field::required);
    root("findings", baseline.findings, field::required);
  });
  std::erase_if(baseline.findings, [](const SavedFinding& saved) {
    return saved.verdict == Verdict::pruned || saved.sequence.is_forced();
  });

  for (SavedFinding& saved : baseline.findings) {
    const auto file = report.parent_path() / file_names::finding(saved.id);
    if (saved.sequence.device.provisions.simulated_internet && std::filesystem::exists(file))
      saved.sequence.answers = read_finding(file).sequence.answers;
  }

  if (const auto hashes = report.parent_path() / file_names::hashes;
      std::filesystem::exists(hashes)) {
    read_json_file(hashes, "a build's hashes", [&](JsonReader& root) {
      // A report that was copied over another may lie beside that one's hashes.
      AppIdentity app;
      root("app", app, field::required);
      if (app.sha256 == baseline.app.sha256)
        root("hashes", baseline.hashes.parts, field::required | field::hash);
    });
    std::ranges::sort(baseline.hashes.parts);
  }
  if (const auto sequences = report.parent_path() / file_names::sequences;
      std::filesystem::exists(sequences)) {
    read_json_file(sequences, "a run's sequences", [&](JsonReader& root) {
      root("sequences", baseline.sequences, field::required);
    });
  }
  return baseline;
}

}  // namespace capuchin
