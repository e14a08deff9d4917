#include "cli/commands/replay_command.h"

#include <fmt/core.h>

#include <algorithm>
#include <iostream>

#include "app/runtime_folder.h"
#include "app/translated_app.h"
#include "base/file.h"
#include "base/text.h"
#include "campaign/baseline/recheck.h"
#include "cli/interruptions.h"
#include "cli/phones.h"
#include "cli/saved_steps.h"
#include "config/phone.h"
#include "device/adb/manners.h"
#include "device/layers/guard.h"
#include "execute/reproduce.h"
#include "report/names.h"
#include "report/plain_words.h"
#include "report/png.h"
#include "search/episode.h"

namespace capuchin {
namespace {

std::string step_text(const SavedFinding& saved, std::size_t number) {
  if (number == 0) return "starting the app";
  return fmt::format("step {} ({})", number, plain_words(saved.sequence.events.at(number - 1)));
}

// Gives the flow's events to `sequence`. Returns why it stopped early, if it did.
std::string record_flow(const Rules& rules, RuleLog& log, Device& device, const AppCode& code,
                        Sequence& sequence) {
  Budget budget(std::nullopt);
  Discoveries discoveries;
  Episode episode({0, device, code, budget, discoveries, rules.reactions, &log}, sequence,
                  "replay");
  std::string problem;
  try {
    episode.react();
  } catch (const Abandoned&) {
    throw;
  } catch (const Error& error) {
    const Screen& screen = episode.screen();
    problem = fmt::format("{}. The screen: {}", error.what(),
                          plain_words(Thumbnail{screen.activity, texts_on(screen)}));
  }
  sequence = episode.trace().sequence;
  return problem;
}

void refuse_what_no_phone_can(const SavedFinding& saved, const std::string& package,
                              bool has_agent) {
  for (std::size_t step = 0; step < saved.sequence.events.size(); ++step) {
    const Event& event = saved.sequence.events[step];
    if (is_beyond_a_phone(event))
      throw Error(step_text(saved, step + 1) + " is never taken on someone's phone");
    if (needs_agent(event, package) && !has_agent)
      throw BadInput(step_text(saved, step + 1) + " needs the agent; add --agent-key or --resign");
  }
}

// A phone gives no stack for an ANR, has other frames in its framework, and other names for views.
bool is_alike(const SavedFinding& saved, const Signature& signature) {
  return !saved.id.empty() && saved.kind == signature.violation.kind &&
         saved.exception == signature.exception &&
         (saved.kind == FindingKind::hang || signature.violation.diff ||
          (saved.kind == FindingKind::crash && signature.app_frame.empty()));
}

// In a run of its own, since drawing runs the app's code.
void save_screenshots(const Sequence& sequence, Device& device, const AppCode& code,
                      const std::filesystem::path& folder) {
  std::size_t step = 0;
  const Replay result =
      replay(sequence, device, code, stop_at_a_miss, [&](const Screen& /*screen*/) {
        write_file(folder / fmt::format("step-{:03}.png", ++step),
                   signed_png(device.capture({}).png));
      });
  if (result.is_alive()) write_file(folder / "end.png", signed_png(device.capture({}).png));
}

}  // namespace

ExitCode tell_replay(const SavedFinding& saved, const Replay& result, std::ostream& out) {
  const std::vector<Event>& taken = result.taken.sequence.events;
  out << printable(plain_words(saved.sequence.entry)) << '\n';
  for (std::size_t step = 0; step <= taken.size(); ++step) {
    if (step > 0) out << fmt::format("{:3}. {}\n", step, printable(plain_words(taken[step - 1])));
    for (auto [toast, end] = result.toasts.equal_range(step); toast != end; ++toast) {
      out << fmt::format("     The app says: {}\n", printable(toast->second));
    }
  }
  if (result.signature) {
    out << '\n' << printable(headline(*result.signature)) << '\n';
    constexpr std::size_t max_frames = 20;
    const std::vector<std::string>& frames = result.signature->frames;
    for (std::size_t index = 0; index < std::min(frames.size(), max_frames); ++index) {
      out << "  at " << printable(frames[index]) << '\n';
    }
  }
  out << '\n';
  if (const std::optional<std::size_t> step = result.first_difference(saved.screens)) {
    out << printable(fmt::format("The screen first differs from the recorded one at {}.",
                                 step_text(saved, *step)))
        << '\n';
  }
  out << std::flush;

  if (saved.id.empty() && result.signature) {
    out << fmt::format("{} {} shows.\n", title_of(result.signature->violation.kind),
                       result.signature->id);
    return oracle_for(result.signature->violation.kind).can_fail_a_run() ? ExitCode::bugs_found
                                                                         : ExitCode::passed;
  }
  if (result.shows(saved.id)) {
    out << fmt::format("{} {} shows.\n", title_of(saved.kind), printable(saved.id));
    return ExitCode::bugs_found;
  }
  if (!result.limit.empty()) {
    throw Error(fmt::format("{} met a limit of this runtime: {}",
                            step_text(saved, std::min(taken.size(), saved.sequence.events.size())),
                            result.limit));
  }
  if (result.steps_done < saved.sequence.events.size()) {
    throw Error(fmt::format("{} could not be taken: {}", step_text(saved, result.steps_done + 1),
                            result.signature ? "the app had crashed in another way"
                                             : "its target is not on the screen"));
  }
  if (saved.id.empty()) {
    out << "All steps ran, and the app did not crash.\n";
    return ExitCode::passed;
  }
  out << fmt::format("All steps ran, and {} {} does not show{}.\n", name_of(saved.kind),
                     printable(saved.id),
                     result.signature ? ", but another does: " + result.signature->id : "");
  return ExitCode::passed;
}

ExitCode run_replay(const AppOptions& options, const std::filesystem::path& steps,
                    const std::filesystem::path& screenshots, const Host& host) {
  LoadedApp app(options, host);
  SavedFinding saved{.sequence = {.seed = 1}};
  const bool from_flow = is_flow(steps);
  if (from_flow) {
    app.add_script(steps);
    saved.sequence.device = app.provided(app.config.phone.value_or(undescribed_phone()));
    saved.sequence.device.api_level = app.api_level_on(saved.sequence.device);
    saved.sequence.device.network = options.allow_network;
  } else {
    saved = read_steps_for(app, steps, options);
  }
  const bool changes_back_end = saved.app.on_phone == options.phones.serials.empty();
  if (!options.phones.serials.empty())
    refuse_what_no_phone_can(saved, app.apk.manifest.package, options.phones.has_agent());
  const std::vector<Adb> phones = attach_phones(options.phones, app.apk.manifest.package);
  if (phones.size() > 1) throw BadInput("a replay takes one --device");
  const Host android =
      phones.empty() ? host_at_level(host, saved.sequence.device.api_level, app.apk) : host;
  Interruptions interruptions;
  std::unique_ptr<PreparedApp> prepared;
  if (phones.empty()) {
    prepared = std::make_unique<TranslatedApp>(app.apk, android, app.config);
  } else {
    std::unique_ptr<InstalledApp> installed = install_on(phones, app, options.phones, host);
    DeviceSettings phone = installed->settings().front();
    phone.provisions = saved.sequence.device.provisions;
    if (!saved.app.on_phone || phone != saved.sequence.device) move_steps(saved, phone);
    prepared = std::move(installed);
  }
  const AppCode& code = prepared->under_test().code;
  complete(saved.sequence, prepared->under_test());

  const TemporaryFolder scratch;
  RuleLog log;
  const auto device =
      with_guard(prepared->make_device(saved.sequence.device, scratch.path() / "worker.log",
                                       [&interruptions] { return interruptions.count() > 0; }),
                 app.config.rules, log);
  const std::string problem =
      from_flow ? record_flow(app.config.rules, log, *device, code, saved.sequence) : "";
  const std::string_view build = saved.app.sha256.empty()             ? ""
                                 : saved.app.sha256 == app.apk.sha256 ? "the same build of "
                                                                      : "another build of ";
  std::cerr << printable(fmt::format("Replaying {} in {}{}",
                                     counted(saved.sequence.events.size(), "step"), build,
                                     app.apk.manifest.package))
            << '\n';
  Replay result = reproduce(saved.sequence, *device, code, stop_at_a_miss);
  if (!screenshots.empty()) save_screenshots(saved.sequence, *device, code, screenshots);
  if (!problem.empty()) throw Error(problem);
  if (result.signature && !saved.id.empty() &&
      (shows_again(saved, result, code) ||
       (changes_back_end && is_alike(saved, *result.signature))))
    result.signature->id = saved.id;
  if (!phones.empty()) {
    for (const auto& [what, count] : device->limits().counts())
      std::cerr << printable("Not done on the phone: " + what) << '\n';
  }
  return tell_replay(saved, result, std::cout);
}

}  // namespace capuchin
