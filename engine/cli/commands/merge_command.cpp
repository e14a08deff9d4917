#include "cli/commands/merge_command.h"

#include <fmt/core.h>

#include <set>

#include "base/error.h"
#include "cli/verdict.h"
#include "report/file_names.h"
#include "report/output_folder.h"
#include "saved/file.h"
#include "saved/union.h"
#include "saved/verdict.h"

namespace capuchin {
namespace {

namespace fs = std::filesystem;

// Its counts would be added twice.
void refuse_repeats(const std::vector<fs::path>& runs) {
  std::set<fs::path> seen;
  for (const fs::path& run : runs) {
    const fs::path file = fs::is_directory(run) ? saved_run_in(run) : run;
    if (!seen.insert(fs::weakly_canonical(fs::absolute(file))).second)
      throw BadInput(fmt::format("{} is given twice", run.string()));
  }
}

SavedRun merged(const std::vector<fs::path>& runs) {
  Union all(read_saved_run(runs.front()));
  for (const fs::path& path : std::span(runs).subspan(1)) {
    SavedRun run = read_saved_run(path);
    try {
      all.add(std::move(run));
    } catch (const BadInput& misfit) {
      throw BadInput(fmt::format("cannot merge {}: {}", path.string(), misfit.what()));
    }
  }
  return std::move(all).result();
}

}  // namespace

ExitCode run_merge(const std::vector<fs::path>& runs, const TestOptions& options) {
  refuse_repeats(runs);
  SavedRun run = merged(runs);
  if (options.run_config.min_coverage)
    run.requirements.min_coverage = options.run_config.min_coverage;
  if (!options.app.files.path.empty()) run.app_path = options.app.files.path;
  const Presentation presentation = presentation_for(options, run.replay_options, run.app_path);
  OutputFolder out(options.out);
  out.write_saved_run(file_names::saved_run, encoded(run));
  judge_progress(run);
  out.write(run.report, presentation);
  out.remove_outdated();
  return tell_verdict(run.report, presentation);
}

}  // namespace capuchin
