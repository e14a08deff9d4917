#include "cli/test_command.h"

#include <fmt/core.h>
#include <unistd.h>

#include <iostream>
#include <optional>

#include "base/stopwatch.h"
#include "base/text.h"
#include "cli/interruptions.h"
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

Report test_and_save(const TestOptions& options, const Host& host) {
  const Stopwatch startup;
  const Apk apk = read_apk(options.app);
  Interruptions interruptions;
  Report report{.app = {apk.manifest.package, apk.sha256},
                .seed = options.plan.seed,
                .strategies = options.plan.strategies};
  // First, so that a damaged app does not cost the results of the run before.
  const std::optional<TranslatedApp> app = prepare(apk, host, report);
  OutputFolder out(options.out);
  report.seconds.startup = startup.seconds();

  if (app) {
    StatusLine status(STDERR_FILENO);
    const Surroundings surroundings{
        .make_device =
            [&](const std::string& name, std::function<bool()> abandon) {
              EmbeddedOptions device = app->device_options();
              device.settings = options.plan.device;
              device.abandon = std::move(abandon);
              return make_embedded_device(std::move(device), out.log_for(name));
            },
        .interruptions = [&] { return interruptions.count(); },
        .measure = [&](Bytes probes, Coverage& into) { app->measure(std::move(probes), into); },
        .save = [&](const Report& so_far) { out.write(so_far); },
        .status = status};
    report.limits = app->limits();
    report = run_campaign(app->subject(), options.plan, surroundings, std::move(report));
  }
  out.write(report);
  return report;
}

}  // namespace

ExitCode run_test(const TestOptions& options, const Host& host) {
  const Report report = test_and_save(options, host);
  const std::string replay_command =
      fmt::format("{} replay {}{}", shell_word(options.program),
                  host.sandbox ? "" : "--no-sandbox ", shell_word(options.app.string()));
  std::cout << (report.findings.empty() ? "" : "\n") << summary(report, options.out, replay_command)
            << std::flush;
  if (!report.reason.empty()) std::cerr << "capuchin: " << printable(report.reason) << '\n';
  return exit_code(report, options.fail_on);
}

}  // namespace capuchin
