#include "cli/results.h"

#include <fmt/core.h>

#include <iostream>

#include "base/text.h"
#include "cli/earlier_run.h"
#include "report/file_names.h"
#include "saved/file.h"

namespace capuchin {
namespace {

namespace fs = std::filesystem;

// One that cannot be read here may be of a later version.
bool may_go_on(const fs::path& saved) {
  try {
    const Report report = read_saved_run(saved).report;
    return report.events > 0 && (report.interrupted || report.reason.starts_with(unfinished));
  } catch (const BadInput&) {
    return true;
  }
}

// A baseline that was not replayed to its end would lose findings.
bool has_results(const Report& report) {
  return report.events > 0 ||
         (!report.interrupted && (report.reason.empty() || !report.findings.empty()));
}

}  // namespace

Results::Results(const TestOptions& options, const Host& host, const RunConfig& run_config,
                 const std::vector<Adb>& phones)
    : replay_options_(words_of(options.app, host, phones.empty() ? "" : phones.front().serial())),
      app_path_(options.app.files.path),
      presentation_(presentation_for(options, replay_options_, app_path_)),
      folder_(options.out) {
  for (std::size_t index = 0; index < std::min(phones.size(), run_config.phones.size()); ++index) {
    const std::string words = words_of(options.app, host, phones[index].serial());
    presentation_.replay_commands_on_phones.emplace_back(
        run_config.phones[index], presentation_for(options, words, app_path_).replay_command);
  }
  if (is_resuming(options)) {
    has_earlier_results_ = folder_.has(file_names::next_saved_run);
    return;
  }
  set_unfinished_run_aside();
  folder_.remove_logs();
  has_earlier_results_ = folder_.has(file_names::report);
}

void Results::set_unfinished_run_aside() {
  for (const char* name : {file_names::saved_run, file_names::next_saved_run}) {
    if (!folder_.has(name) || !may_go_on(presentation_.folder / name)) continue;
    int number = 1;
    while (folder_.has(file_names::unfinished_run(number))) ++number;
    const fs::path aside = presentation_.folder / file_names::unfinished_run(number);
    fs::rename(presentation_.folder / name, aside);
    std::cerr << printable(fmt::format(
                     "The run before was unfinished, and --resume was not given. It is kept, and "
                     "--start-from {} goes on from it.",
                     shell_word(aside.string())))
              << '\n';
  }
}

void Results::keep(SavedRun& run) {
  run.replay_options = replay_options_;
  run.app_path = app_path_;
  saved_ = encoded(run);
  folder_.write_saved_run(has_earlier_results_ ? file_names::next_saved_run : file_names::saved_run,
                          saved_);
}

void Results::write_so_far(const Report& report) {
  if (!has_earlier_results_) folder_.write(report, presentation_);
}

Presentation Results::write_final(const Report& report) {
  const auto replace_all = [&](OutputFolder& folder, const Presentation& presentation) {
    folder.write(report, presentation);
    folder.write_saved_run(file_names::saved_run, saved_);
    folder.remove_outdated();
    folder_.remove(file_names::next_saved_run);
    return presentation;
  };
  if (!has_earlier_results_ || has_results(report)) return replace_all(folder_, presentation_);
  Presentation beside = presentation_;
  beside.folder /= file_names::untested_folder;
  OutputFolder folder(beside.folder);
  folder_.write_verdict(report, beside);
  std::cerr << printable(fmt::format(
                   "This run tested nothing, so the results of the one before stay in {}.",
                   presentation_.folder.string()))
            << '\n';
  return replace_all(folder, beside);
}

}  // namespace capuchin
