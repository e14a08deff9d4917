#include "cli/commands/test_command.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <optional>

#include "app/runtime_folder.h"
#include "app/translated_app.h"
#include "base/capacity.h"
#include "base/file.h"
#include "base/stopwatch.h"
#include "base/text.h"
#include "cli/earlier_run.h"
#include "cli/interruptions.h"
#include "cli/phones.h"
#include "cli/results.h"
#include "cli/run_level.h"
#include "cli/saved_steps.h"
#include "cli/verdict.h"
#include "config/app_names.h"
#include "config/phone.h"
#include "internet/real/real_servers.h"
#include "model/events/porting.h"

namespace capuchin {
namespace {

std::unique_ptr<PreparedApp> installed(const TestOptions& options, const LoadedApp& app,
                                       const Host& host, const std::vector<Adb>& phones,
                                       RunConfig& run_config) {
  std::unique_ptr<InstalledApp> ready = install_on(phones, app, options.app.phones, host);
  run_config.on_real_phones = true;
  run_config.jobs = phones.size();
  run_config.phones = ready->settings();
  for (DeviceSettings& phone : run_config.phones) phone = app.provided(phone);
  if (run_config.script) run_config.script = ported(*run_config.script, run_config.phones.front());
  for (Sequence& seed : run_config.seed_tests) seed = ported(seed, run_config.phones.front());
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

void add_rules(const TestOptions& options, const LoadedApp& app, RunConfig& run_config) {
  run_config.rules = app.config.rules;
  std::ranges::copy(options.run_config.rules.inputs, std::back_inserter(run_config.rules.inputs));
  for (const std::string& name : options.required_screens) {
    run_config.rules.required_screens.push_back(
        {"--require-screen " + name, activity_named(name, app.apk.manifest, "--require-screen")});
  }
  run_config.suppressions = app.config.suppressions;
  if (!run_config.min_coverage) run_config.min_coverage = app.config.min_coverage;
}

void add_texts_of(std::span<const ScriptStep> steps, std::set<std::string>& texts) {
  for (const ScriptStep& step : steps) {
    texts.insert(step.event.text);
    add_texts_of(step.steps, texts);
  }
}

std::set<std::string> texts_given_in(const RunConfig& run_config) {
  std::set<std::string> texts;
  for (const InputRule& rule : run_config.rules.inputs) texts.insert(rule.value);
  for (const Reaction& reaction : run_config.rules.reactions) add_texts_of(reaction.steps, texts);
  std::vector<Sequence> sequences = run_config.seed_tests;
  if (run_config.script) sequences.push_back(*run_config.script);
  for (const Sequence& sequence : sequences) {
    for (const Event& event : sequence.events) texts.insert(event.text);
  }
  return texts;
}

RunConfig run_config_of(const TestOptions& options, LoadedApp& app, const Host& host) {
  RunConfig run_config = options.run_config;
  run_config.phones = {undescribed_phone()};
  if (!options.script.empty() && is_flow(options.script)) {
    app.add_script(options.script);
  } else if (!options.script.empty()) {
    const SavedFinding saved = read_steps_for(app, options.script, options.app);
    run_config.script = saved.sequence;
    run_config.phones = {run_config.script->device};
    run_config.phones.front().api_level = unnamed_api_level;
  }
  for (const std::filesystem::path& file : options.seed_tests)
    run_config.seed_tests.push_back(read_steps_for(app, file, options.app).sequence);
  if (app.config.phone) run_config.phones = {*app.config.phone};
  const int configured_level = run_config.phones.front().api_level;
  if (!options.phones.empty()) run_config.phones = options.phones;
  if (std::ranges::all_of(run_config.phones, [](const DeviceSettings& phone) {
        return phone.api_level == unnamed_api_level;
      }))
    run_config.phones.front().api_level = configured_level;
  for (DeviceSettings& phone : run_config.phones) {
    phone = app.provided(phone);
    phone.network = options.app.allow_network && !app.records;
    // A script's steps were taken with the servers that it names.
    if (!run_config.script || run_config.script->device.provisions.simulated_internet) continue;
    phone.provisions.invented_answers = false;
    phone.provisions.simulated_internet &= app.has_answers();
  }
  add_rules(options, app, run_config);
  if (opens_whole_network(options.app, host))
    run_config.rules.typable_addresses = texts_given_in(run_config);
  if (!options.baseline.empty()) run_config.baseline = baseline_for(app.apk, options.baseline);
  return run_config;
}

void begin_recording(const std::filesystem::path& file, LoadedApp& app, Host& host) {
  if (!Pattern::exact(".har").matches(file.extension().string()))
    throw BadInput("--record takes a file that ends in .har");
  if (!std::filesystem::is_directory(std::filesystem::absolute(file).parent_path()))
    throw BadInput(fmt::format("there is no folder for {}", file.string()));
  app.records = true;
  host.real_servers =
      std::make_shared<RealServers>(host.allowed_hosts, Secrets(app.config.secrets));
}

// A run that has reached no server must not cost an earlier recording.
void end_recording(const std::filesystem::path& file, const RealServers& servers, Report& report) {
  if (servers.has_answers()) {
    write_file(file, servers.har());
  } else if (report.reason.empty()) {
    report.reason = "nothing was recorded: " +
                    servers.failure().value_or("the app asked none of the named hosts");
  }
}

// Returns what had to be left out.
std::vector<std::string> fit_to_devices(const TestOptions& options, bool on_phone,
                                        RunConfig& run_config) {
  // A budget in events asks for a run that repeats, which needs a single job.
  run_config.jobs =
      options.jobs.value_or(run_config.events ? 1 : jobs_that_fit(usable_cores(), usable_memory()));
  if (on_phone && (options.jobs || !options.phones.empty()))
    throw BadInput("--jobs and --phone do not go with --device");
  if (run_config.baseline && run_config.baseline->app.on_phone != on_phone)
    throw BadInput(fmt::format("the baseline was made {} --device", on_phone ? "without" : "with"));
  return on_phone ? fit_to_phones(run_config, options.app.phones.has_agent())
                  : std::vector<std::string>();
}

Report test_app(PreparedApp& app, RunConfig run_config, Results& results,
                Interruptions& interruptions, Report report) {
  if (run_config.script) complete(*run_config.script, app.under_test());
  app.begin_hashing();
  StatusLine status(STDERR_FILENO);
  if (report.events > 0) {
    status.say(fmt::format("Going on after {:.0f} s and {}", report.seconds.exploring,
                           counted(report.events, "event")));
  }
  const Environment environment{
      .make_device =
          [&](const std::string& name, std::function<bool()> abandon, DeviceRole role) {
            return app.make_device(run_config.phones.front(), results.log_for(name),
                                   std::move(abandon), role);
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
      .confirms_beside = usable_cores() > 1,
      .status = status};
  return run_campaign(app.under_test(), run_config, environment, std::move(report));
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

ExitCode run_test(const TestOptions& options, Host host) {
  const Stopwatch startup;
  LoadedApp loaded(options.app, host);
  if (!options.recording.empty()) begin_recording(options.recording, loaded, host);
  const Apk& apk = loaded.apk;
  RunConfig run_config = run_config_of(options, loaded, host);
  const bool on_phone = !options.app.phones.serials.empty();
  const bool resumes = is_resuming(options);
  Report report =
      go_on_from_earlier(options, host, {apk.manifest.package, apk.sha256, on_phone}, run_config);
  const std::vector<std::string> left_out = fit_to_devices(options, on_phone, run_config);
  report.strategies = run_config.strategies;
  if (!on_phone)
    report.api_level = settle_api_level(run_config, loaded.api_level_on(undescribed_phone()));
  const std::vector<Adb> phones = attach_phones(options.app.phones, apk.manifest.package);
  std::optional<Interruptions> interruptions;
  // First, so that a damaged app does not cost the results of the run before.
  const std::unique_ptr<PreparedApp> app = prepare(
      [&] {
        // Until there is something to lose, a signal may simply end the program.
        const Host android = on_phone ? host : host_at_level(host, report.api_level, apk);
        interruptions.emplace();
        return on_phone ? installed(options, loaded, host, phones, run_config)
                        : std::make_unique<TranslatedApp>(apk, android, loaded.config);
      },
      report);
  if (!app && run_config.earlier) throw Error(report.reason);
  Results results(options, host, run_config, phones);
  report.seconds.startup += startup.seconds();
  if (app && !resumes) {
    report.limits = app->limits();
    for (const std::string& note : left_out) report.limits.add(note);
  }

  try {
    if (app) {
      report =
          test_app(*app, std::move(run_config), results, interruptions.value(), std::move(report));
    } else {
      SavedRun run{.report = report, .shards = {run_config.shard}};
      results.keep(run);
    }
    if (host.real_servers) end_recording(options.recording, *host.real_servers, report);
    return tell_verdict(report, results.write_final(report));
  } catch (const Error& error) {
    throw Error(fmt::format("{}; what was saved before is whole, and --resume goes on from it",
                            error.what()));
  }
}

}  // namespace capuchin
