#include "report/output_folder.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <regex>
#include <sstream>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/version.h"
#include "report/ci/formats.h"
#include "report/file_names.h"
#include "report/html/html.h"
#include "report/json.h"
#include "report/png.h"

namespace capuchin {
namespace {

namespace fs = std::filesystem;

constexpr auto list_name = ".capuchin-files";

// The files in the folder that have a name which a run might write, followed by `suffix`.
std::vector<std::string> result_files(const fs::path& folder, std::string_view suffix = "") {
  const std::regex pattern(fmt::format("({}){}", file_names::pattern, suffix));
  std::vector<std::string> names;
  for (const std::string prefix : {"", "findings/", "logs/"}) {
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder / prefix, absent)) {
      const std::string name = prefix + entry.path().filename().string();
      if (std::regex_match(name, pattern)) names.push_back(name);
    }
  }
  return names;
}

std::set<std::string> listed_files(const fs::path& list) {
  std::set<std::string> names;
  std::istringstream lines(read_file(list));
  for (std::string name; std::getline(lines, name);) names.insert(name);
  return names;
}

}  // namespace

OutputFolder::OutputFolder(fs::path path) : path_(std::move(path)) {
  const auto refusal = [this](std::string_view reason) {
    return BadInput(
        fmt::format("cannot write to {}: {}; choose another --out", path_.string(), reason));
  };
  std::error_code error;
  fs::create_directories(path_, error);
  if (error) throw refusal(error.message());
  const fs::path list = path_ / list_name;
  list_ = Descriptor(
      ::open(list.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC, 0666));
  if (!list_) throw refusal(last_system_error());
  if (::flock(list_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw refusal("another run is using it");
  }

  for (const char* folder : {"findings", "logs"}) {
    if (fs::exists(path_ / folder) && !fs::is_directory(path_ / folder)) {
      throw refusal(fmt::format("its {} is not a folder", folder));
    }
  }
  const std::set<std::string> ours = listed_files(list);
  const std::vector<std::string> present = result_files(path_);
  for (const std::string& name : present) {
    if (!ours.contains(name)) throw refusal(fmt::format("its {} is not from an earlier run", name));
  }
  for (const std::string& name : result_files(path_, PartialFile::suffix_pattern))
    fs::remove(path_ / name);
  claimed_ = ours;
  outdated_ = {present.begin(), present.end()};
}

void OutputFolder::write_saved_run(const std::string& name, std::string_view content) {
  PartialFile file(claim(name));
  file.append(content);
  file.flush();
  file.commit();
}

void OutputFolder::write(const Report& report, const Presentation& presentation) {
  if (!report.first_screen.empty())
    write_file(claim(file_names::first_screen), signed_png(report.first_screen));
  for (const Finding& finding : report.findings) {
    const std::string& id = finding.signature.id;
    write_file(claim(file_names::finding(id)), finding_json(finding, report.app));
    if (!finding.screenshot.empty()) {
      write_file(claim(file_names::screenshot(id)), signed_png(finding.screenshot));
    }
  }
  if (!report.sequences.empty()) write_file(claim(file_names::sequences), sequences_json(report));
  if (!report.explored.empty())
    write_file(claim(file_names::explored), explored_json_lines(report));
  if (report.coverage.own.lines.total > 0)
    write_file(claim(file_names::lcov), lcov(report.coverage, presentation.sources));
  if (!report.coverage.classes.empty()) write_file(claim(file_names::jacoco), jacoco_xml(report));
  if (!report.hashes.parts.empty()) write_file(claim(file_names::hashes), hashes_json(report));
  write_verdict(report, presentation);
  write_file(claim(file_names::html), report_html(report, presentation));
  // Last, so that all it names is there.
  write_file(claim(file_names::report), report_json(report));
}

void OutputFolder::write_verdict(const Report& report, const Presentation& presentation) {
  write_file(claim(file_names::junit), junit_xml(report, presentation));
  write_file(claim(file_names::sarif), sarif(report, presentation));
}

void OutputFolder::remove(const std::string& name) { fs::remove(path_ / name); }

void OutputFolder::remove_logs() {
  for (const std::string& name : result_files(path_)) {
    if (name.starts_with("logs/")) remove(name);
  }
}

void OutputFolder::remove_outdated() {
  const std::scoped_lock lock(mutex_);
  for (const std::string& name : std::exchange(outdated_, {})) {
    if (!name.starts_with("logs/")) fs::remove(path_ / name);
  }
}

fs::path OutputFolder::log_for(const std::string& device) {
  fs::path log = claim(file_names::log(device));
  const std::scoped_lock lock(mutex_);
  if (!fs::exists(log)) write_file(log, fmt::format("[Capuchin {}]\n", program_version()));
  return log;
}

// A name is listed before its file exists, so a killed run leaves nothing unlisted.
fs::path OutputFolder::claim(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  outdated_.erase(name);
  // The line before may be a part of one, after a full disk.
  const std::string line = "\n" + name + "\n";
  // A write that is cut short sets no error.
  errno = ENOSPC;
  if (!claimed_.contains(name) &&
      ::write(list_.get(), line.data(), line.size()) != std::ssize(line)) {
    throw Error(fmt::format("cannot write to {}: {}", path_.string(), last_system_error()));
  }
  claimed_.insert(name);
  return path_ / name;
}

}  // namespace capuchin
