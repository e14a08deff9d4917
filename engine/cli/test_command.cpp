#include "cli/test_command.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <optional>

#include "base/capacity.h"
#include "base/stopwatch.h"
#include "base/text.h"
#include "campaign/runtime_folder.h"
#include "campaign/translated_app.h"
#include "cli/earlier_run.h"
#include "cli/interruptions.h"
#include "cli/phones.h"
#include "cli/results.h"
#include "cli/run_level.h"
#include "cli/saved_steps.h"
#include "cli/verdict.h"
#include "config/app_names.h"
#include "config/phone.h"
#include "model/porting.h"

namespace capuchin {
namespace {

std::unique_ptr<PreparedApp> installed(const TestOptions& options, const LoadedApp& app,
                                       const Host& host, const std::vector<Adb>& phones,
                                       Plan& plan) {
  std::unique_ptr<InstalledApp> ready = install_on(phones, app, options.app.phones, host);
  plan.on_real_phones = true;
  plan.jobs = phones.size();
  plan.phones = ready->settings();
  for (DeviceSettings& phone : plan.phones) phone = app.provided(phone);
  if (plan.script) plan.script = ported(*plan.script, plan.phones.front());
  for (Sequence& seed : plan.seed_tests) seed = ported(seed, plan.phones.front());
  return ready;
}

// Null, with the reason in the report, if the app cannot run here.
std::unique_ptr<PreparedApp> prepare(const std::function<std::unique_ptr<PreparedApp>()>& make,
                                     Report& report) {
  try {
    return make();
  } catch (const BadInput&) {
    throw;
  } catch (const Error& error) {
    report.reason = error.what();
    return nullptr;
  }
}

Baseline baseline_for(const Apk& apk, const std::filesystem::path& path) {
  Baseline baseline = read_baseline(path);
  if (baseline.app.package == apk.manifest.package) return baseline;
  throw BadInput(fmt::format("the baseline is of {}, but {} is {}", baseline.app.package,
                             apk.path.string(), apk.manifest.package));
}

void add_rules(const TestOptions& options, const LoadedApp& app, Plan& plan) {
  plan.rules = app.config.rules;
  std::ranges::copy(options.plan.rules.inputs, std::back_inserter(plan.rules.inputs));
  for (const std::string& name : options.required_screens) {
    plan.rules.required_screens.push_back(
        {"--require-screen " + name, activity_named(name, app.apk.manifest, "--require-screen")});
  }
  plan.suppressions = app.config.suppressions;
  if (!plan.min_coverage) plan.min_coverage = app.config.min_coverage;
}

Plan plan_of(const TestOptions& options, LoadedApp& app) {
  Plan plan = options.plan;
  plan.phones = {undescribed_phone()};
  if (!options.script.empty() && is_flow(options.script)) {
    app.add_script(options.script);
  } else if (!options.script.empty()) {
    plan.script = read_steps_for(app, options.script, options.app).sequence;
    plan.phones = {plan.script->device};
    plan.phones.front().api_level = unnamed_api_level;
  }
  for (const std::filesystem::path& file : options.seed_tests)
    plan.seed_tests.push_back(read_steps_for(app, file, options.app).sequence);
  if (app.config.phone) plan.phones = {*app.config.phone};
  const int configured_level = plan.phones.front().api_level;
  if (!options.phones.empty()) plan.phones = options.phones;
  if (std::ranges::all_of(plan.phones, [](const DeviceSettings& phone) {
        return phone.api_level == unnamed_api_level;
      }))
    plan.phones.front().api_level = configured_level;
  for (DeviceSettings& phone : plan.phones) {
    phone = app.provided(phone);
    phone.network = options.app.allow_network;
  }
  add_rules(options, app, plan);
  if (!options.baseline.empty()) plan.baseline = baseline_for(app.apk, options.baseline);
  return plan;
}

// Returns what had to be left out.
std::vector<std::string> fit_to_devices(const TestOptions& options, bool on_phone, Plan& plan) {
  // A budget in events asks for a run that repeats, which needs a single job.
  plan.jobs =
      options.jobs.value_or(plan.events ? 1 : jobs_that_fit(usable_cores(), usable_memory()));
  if (on_phone && (options.jobs || !options.phones.empty()))
    throw BadInput("--jobs and --phone do not go with --device");
  if (plan.baseline && plan.baseline->app.on_phone != on_phone)
    throw BadInput(fmt::format("the baseline was made {} --device", on_phone ? "without" : "with"));
  return on_phone ? fit_to_phones(plan, options.app.phones.has_agent())
                  : std::vector<std::string>();
}

Report test_app(PreparedApp& app, Plan plan, Results& results, Interruptions& interruptions,
                Report report) {
  if (plan.script) complete(*plan.script, app.subject());
  app.begin_hashing();
  StatusLine status(STDERR_FILENO);
  if (report.events > 0) {
    status.say(fmt::format("Going on after {:.0f} s and {}", report.seconds.exploring,
                           counted(report.events, "event")));
  }
  const Surroundings surroundings{
      .make_device =
          [&](const std::string& name, std::function<bool()> abandon, DeviceRole role) {
            return app.make_device(plan.phones.front(), results.log_for(name), std::move(abandon),
                                   role);
          },
      .interruptions = [&] { return interruptions.count(); },
      .terminated = [&] { return interruptions.has_sigterm(); },
      .measure = [&](const ProbeHits& hits, Coverage& into) { app.measure(hits, into); },
      .probe_numbering = app.probe_numbering(),
      .hashes = [&] { return app.hashes(); },
      .is_unchanged = [&](ByteView probes,
                          const BuildHashes& earlier) { return app.is_unchanged(probes, earlier); },
      .save = [&](const Report& so_far) { results.write_so_far(so_far); },
      .keep = [&](SavedRun& run) { results.keep(run); },
      .analyse = [&](Analysis::Wanted wanted) { return app.analyse(wanted); },
      .status = status};
  return run_campaign(app.subject(), plan, surroundings, std::move(report));
}

}  // namespace

std::size_t jobs_that_fit(std::size_t cores, std::optional<std::uint64_t> memory) {
  constexpr std::uint64_t worker_bytes = std::uint64_t{1500} << 20;
  const std::uint64_t workers = memory ? *memory / worker_bytes : 0;
  return std::clamp<std::size_t>(workers > 0 ? workers - 1 : 0, 1, cores);
}

Presentation presentation_for(const TestOptions& options, const std::string& replay_options,
                              const std::filesystem::path& app) {
  return {options.fail_on,
          fmt::format("{} replay {}{}", shell_word(options.program), replay_options,
                      shell_word(app.string())),
          options.out, Sources(options.sources)};
}

ExitCode run_test(const TestOptions& options, const Host& host) {
  const Stopwatch startup;
  LoadedApp loaded(options.app, host);
  const Apk& apk = loaded.apk;
  Plan plan = plan_of(options, loaded);
  const bool on_phone = !options.app.phones.serials.empty();
  const bool resumes = is_resuming(options);
  Report report =
      go_on_from_earlier(options, host, {apk.manifest.package, apk.sha256, on_phone}, plan);
  const std::vector<std::string> left_out = fit_to_devices(options, on_phone, plan);
  report.strategies = plan.strategies;
  if (!on_phone)
    report.api_level = settle_api_level(plan, loaded.api_level_on(undescribed_phone()));
  const std::vector<Adb> phones = attach_phones(options.app.phones, apk.manifest.package);
  std::optional<Interruptions> interruptions;
  // First, so that a damaged app does not cost the results of the run before.
  const std::unique_ptr<PreparedApp> app = prepare(
      [&] {
        // Until there is something to lose, a signal may simply end the program.
        const Host android = on_phone ? host : host_at_level(host, report.api_level, apk);
        interruptions.emplace();
        return on_phone ? installed(options, loaded, host, phones, plan)
                        : std::make_unique<TranslatedApp>(apk, android, loaded.config);
      },
      report);
  if (!app && plan.earlier) throw Error(report.reason);
  Results results(options, host, plan, phones);
  report.seconds.startup += startup.seconds();
  if (app && !resumes) {
    report.limits = app->limits();
    for (const std::string& note : left_out) report.limits.add(note);
  }

  try {
    if (app) {
      report = test_app(*app, std::move(plan), results, interruptions.value(), std::move(report));
    } else {
      SavedRun run{.report = report, .shards = {plan.tactics.shard}};
      results.keep(run);
    }
    return tell_verdict(report, results.write_final(report));
  } catch (const Error& error) {
    throw Error(fmt::format("{}; what was saved before is whole, and --resume goes on from it",
                            error.what()));
  }
}

}  // namespace capuchin
