#include "cli/replay_command.h"

#include <fmt/core.h>

#include <algorithm>
#include <iostream>

#include "base/file.h"
#include "base/text.h"
#include "cli/interruptions.h"
#include "cli/saved_steps.h"
#include "report/names.h"
#include "report/plain_words.h"

namespace capuchin {
namespace {

std::string step_text(const SavedFinding& saved, std::size_t number) {
  if (number == 0) return "starting the app";
  return fmt::format("step {} ({})", number, plain_words(saved.sequence.events.at(number - 1)));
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
  if (result.symptom) {
    out << '\n' << printable(headline(*result.symptom)) << '\n';
    constexpr std::size_t max_frames = 20;
    const std::vector<std::string>& frames = result.symptom->frames;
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

  if (saved.id.empty() && result.symptom) {
    out << fmt::format("{} {} shows.\n", title_of(result.symptom->crash.kind), result.symptom->id);
    return ExitCode::bugs_found;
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
    throw Error(fmt::format(
        "{} could not be taken: {}", step_text(saved, result.steps_done + 1),
        result.symptom ? "the app had crashed in another way" : "its target is not on the screen"));
  }
  if (saved.id.empty()) {
    out << "All steps ran, and the app did not crash.\n";
    return ExitCode::passed;
  }
  out << fmt::format("All steps ran, and {} {} does not show{}.\n", name_of(saved.kind),
                     printable(saved.id),
                     result.symptom ? ", but another does: " + result.symptom->id : "");
  return ExitCode::passed;
}

ExitCode run_replay(const std::filesystem::path& app, const std::filesystem::path& finding,
                    const Host& host, bool allow_network) {
  const Apk apk = read_apk(app);
  SavedFinding saved = read_steps_for(apk, finding, allow_network);
  Interruptions interruptions;
  const TranslatedApp translated(apk, host);
  complete(saved.sequence, translated.subject());

  std::cerr << printable(fmt::format(
                   "Replaying {} in {} of {}", counted(saved.sequence.events.size(), "step"),
                   saved.app.sha256 == apk.sha256 ? "the same build" : "another build",
                   apk.manifest.package))
            << '\n';
  EmbeddedOptions options = translated.device_options();
  options.settings = saved.sequence.device;
  options.abandon = [&interruptions] { return interruptions.count() > 0; };
  const TemporaryFolder scratch;
  const auto device = make_embedded_device(std::move(options), scratch.path() / "worker.log");
  return tell_replay(saved,
                     replay(saved.sequence, *device, translated.subject().code, OnMissing::stop),
                     std::cout);
}

}  // namespace capuchin
