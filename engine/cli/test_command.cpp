#include "cli/test_command.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <optional>

#include "base/capacity.h"
#include "base/stopwatch.h"
#include "base/text.h"
#include "cli/interruptions.h"
#include "cli/saved_steps.h"
#include "report/output_folder.h"
#include "report/summary.h"

namespace capuchin {
namespace {

// Empty, with the reason in the report, if the app cannot run here.
std::optional<TranslatedApp> prepare(const Apk& apk, const Host& host, Report& report) {
  try {
    return std::optional<TranslatedApp>(std::in_place, apk, host);
  } catch (const BadInput&) {
    throw;
  } catch (const Error& error) {
    report.reason = error.what();
    return std::nullopt;
  }
}

Plan plan_of(const TestOptions& options, const Apk& apk) {
  Plan plan = options.plan;
  // A budget in events asks for a run that repeats, which needs a single job.
  plan.jobs =
      options.jobs.value_or(plan.events ? 1 : jobs_that_fit(usable_cores(), usable_memory()));
  if (!options.script.empty()) {
    plan.script = read_steps_for(apk, options.script, options.allow_network).sequence;
    plan.phones = {plan.script->device};
  }
  if (!options.phones.empty()) plan.phones = options.phones;
  for (DeviceSettings& phone : plan.phones) phone.network = options.allow_network;
  return plan;
}

Report test_and_save(const TestOptions& options, const Host& host) {
  const Stopwatch startup;
  const Apk apk = read_apk(options.app);
  Plan plan = plan_of(options, apk);
  Interruptions interruptions;
  Report report{.app = {apk.manifest.package, apk.sha256},
                .seed = options.plan.seed,
                .strategies = options.plan.strategies};
  // First, so that a damaged app does not cost the results of the run before.
  const std::optional<TranslatedApp> app = prepare(apk, host, report);
  OutputFolder out(options.out);
  report.seconds.startup = startup.seconds();

  if (app) {
    if (plan.script) complete(*plan.script, app->subject());
    StatusLine status(STDERR_FILENO);
    const Surroundings surroundings{
        .make_device =
            [&](const std::string& name, std::function<bool()> abandon) {
              EmbeddedOptions device = app->device_options();
              device.settings = plan.phones.front();
              device.abandon = std::move(abandon);
              return make_embedded_device(std::move(device), out.log_for(name));
            },
        .interruptions = [&] { return interruptions.count(); },
        .measure = [&](Bytes probes, Coverage& into) { app->measure(std::move(probes), into); },
        .save = [&](const Report& so_far) { out.write(so_far); },
        .status = status};
    report.limits = app->limits();
    report = run_campaign(app->subject(), plan, surroundings, std::move(report));
  }
  out.write(report);
  return report;
}

}  // namespace

std::size_t jobs_that_fit(std::size_t cores, std::optional<std::uint64_t> memory) {
  constexpr std::uint64_t worker_bytes = std::uint64_t{1500} << 20;
  const std::uint64_t workers = memory ? *memory / worker_bytes : 0;
  return std::clamp<std::size_t>(workers > 0 ? workers - 1 : 0, 1, cores);
}

ExitCode run_test(const TestOptions& options, const Host& host) {
  const Report report = test_and_save(options, host);
  const std::string replay_command =
      fmt::format("{} replay {}{}{}", shell_word(options.program),
                  options.allow_network ? "--allow-network " : "",
                  host.sandbox ? "" : "--no-sandbox ", shell_word(options.app.string()));
  std::cout << (report.findings.empty() ? "" : "\n") << summary(report, options.out, replay_command)
            << std::flush;
  if (!report.reason.empty()) std::cerr << "capuchin: " << printable(report.reason) << '\n';
  return exit_code(report, options.fail_on);
}

}  // namespace capuchin
