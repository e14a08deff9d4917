#include "cli/earlier_run.h"

#include <fmt/core.h>

#include "base/error.h"
#include "saved/file.h"

namespace capuchin {
namespace {

constexpr std::chrono::minutes default_time(5);

void require_same_run(const SavedRun& run, const TestOptions& options, const Host& host) {
  const auto refuse = [&](std::string_view fault) {
    throw BadInput(fmt::format("the run in {} {}; --start-from can go on from it",
                               options.out.string(), fault));
  };
  if (run.shards != std::set{options.run_config.shard})
    refuse("is another shard, or a merge of several");
  // A forgotten --config would let the run into what the user keeps it out of.
  std::string_view before = run.replay_options;
  constexpr std::string_view device = "--device ";
  if (before.starts_with(device)) before.remove_prefix(before.find(' ', device.size()) + 1);
  if (before != words_of(options.app, host, ""))
    refuse(fmt::format("had other options ({})",
                       before.empty() ? "none" : before.substr(0, before.size() - 1)));
}

// At the second try, it would be the run's own report, and all that it had found would be known.
void refuse_own_baseline(const TestOptions& options) {
  if (!options.resume || options.baseline.empty()) return;
  const auto folder =
      is_directory(options.baseline) ? options.baseline : absolute(options.baseline).parent_path();
  std::error_code absent;
  if (equivalent(folder, options.out, absent))
    throw BadInput("with --resume, --baseline must name another folder than --out");
}

std::optional<SavedRun> earlier_run(const TestOptions& options, const Host& host,
                                    const AppIdentity& app) {
  const bool resumes = is_resuming(options);
  if (!resumes && options.start_from.empty()) return std::nullopt;
  const std::filesystem::path& path = resumes ? options.out : options.start_from;
  SavedRun run = read_saved_run(path);
  if (run.report.app.sha256 != app.sha256) {
    throw BadInput(
        fmt::format("the run in {} is of another app or build; --baseline takes one of "
                    "an earlier build",
                    path.string()));
  }
  if (run.report.app.on_phone != app.on_phone) {
    throw BadInput(fmt::format("the run in {} was made {} --device", path.string(),
                               app.on_phone ? "without" : "with"));
  }
  if (resumes) {
    require_same_run(run, options, host);
  } else {
    run.budget_seconds.reset();
    run.budget_events.reset();
  }
  return run;
}

void settle_budget(RunConfig& run_config) {
  if (run_config.time || run_config.events) return;
  if (run_config.earlier) {
    run_config.events = run_config.earlier->budget_events;
    if (const auto seconds = run_config.earlier->budget_seconds) run_config.time.emplace(*seconds);
  }
  if (!run_config.time && !run_config.events) run_config.time = default_time;
}

}  // namespace

bool is_resuming(const TestOptions& options) {
  return options.resume && std::filesystem::exists(saved_run_in(options.out));
}

Report go_on_from_earlier(const TestOptions& options, const Host& host, const AppIdentity& app,
                          RunConfig& run_config) {
  refuse_own_baseline(options);
  run_config.earlier = earlier_run(options, host, app);
  settle_budget(run_config);
  const Shard shard = run_config.shard;
  const std::uint64_t events = run_config.earlier ? run_config.earlier->report.events : 0;
  if (shard.count > 1 || events > 0)
    run_config.variation = fingerprint(shard.number, shard.count, events);

  Report report{.app = app, .seed = run_config.seed};
  if (!run_config.earlier) return report;
  if (!is_resuming(options)) run_config.earlier = without_tallies(std::move(*run_config.earlier));
  const Report& before = run_config.earlier->report;
  report.launched = before.launched;
  report.events = before.events;
  report.seconds = before.seconds;
  report.limits = before.limits;
  report.endpoints = before.endpoints;
  report.first_screen = before.first_screen;
  report.statistics = before.statistics;
  return report;
}

}  // namespace capuchin
