#include "campaign/baseline/recheck.h"

#include <fmt/core.h>

#include <algorithm>

#include "campaign/baseline/standing.h"
#include "campaign/device_tasks.h"
#include "device/layers/assertion_watch.h"
#include "execute/reproduce.h"
#include "oracles/rare_input.h"
#include "report/plain_words.h"

namespace capuchin {
namespace {

bool includes(const std::vector<std::string>& all, const std::vector<std::string>& some) {
  return std::ranges::all_of(
      some, [&](const std::string& name) { return std::ranges::count(all, name) > 0; });
}

// Why this run could not show the finding, even if its bug were there.
std::string obstacle_to(const SavedFinding& old, const RunConfig& config,
                        const AppUnderTest& under_test) {
  const DeviceSettings& was = old.sequence.device;
  const DeviceSettings& is = config.phones.front();
  if ((config.on_real_phones && was.api_level != is.api_level) || was.density != is.density ||
      was.network != is.network ||
      (was.provisions.simulated_internet && !is.provisions.simulated_internet))
    return "it was found on another kind of phone, or with the network set otherwise";
  if (!includes(is.provisions.secrets, was.provisions.secrets) ||
      !includes(is.provisions.files, was.provisions.files))
    return "it needs a secret or a file that this run was not given";
  if (std::ranges::count(under_test.entries, old.sequence.entry) == 0)
    return "this run does not start the app by " + old.sequence.entry.component;
  const auto is_the_one = [&](const Assertion& assertion) {
    return claim_of(assertion) == old.message;
  };
  if (old.kind == FindingKind::assertion &&
      std::ranges::none_of(config.rules.assertions, is_the_one))
    return "this run does not make that assertion";
  return {};
}

// A difference between screens is reported only if it replays.
bool was_certain(const SavedFinding& old) {
  return old.verdict == Verdict::confirmed || old.sequence.has_insertion();
}

// Why a replay without the bug does not show that the bug is gone.
std::string doubt_about(const SavedFinding& old, const Replay& result) {
  if (result.signature) return "the app now fails in another way: " + result.signature->id;
  if (!result.limit.empty()) return "its steps meet a limit of this runtime: " + result.limit;
  const std::vector<Event>& events = old.sequence.events;
  if (result.steps_done < events.size()) {
    return fmt::format("step {} ({}) can no longer be taken", result.steps_done + 1,
                       plain_words(events[result.steps_done]));
  }
  // A key or a stroke can be given anywhere.
  for (std::size_t step = 0; step < std::min(old.activities.size(), result.activities.size());
       ++step) {
    if (!old.activities[step].empty() && old.activities[step] != result.activities[step])
      return fmt::format("step {} now falls on another screen", step + 1);
  }
  return was_certain(old) ? "" : "its steps did not show it for certain before";
}

// "org.example.Main.lambda$onCreate$" of "org.example.Main.lambda$onCreate$1(Main.java:7)".
std::string method_in(std::string_view frame) {
  return without_numbering(frame.substr(0, frame.find('(')));
}

// The steps are taken on the run's level. They can show there that a bug is known, but not that it
// is gone from the level on which it was found.
void recheck(const SavedFinding& old, int api_level, const Job& job, TriageQueue& queue,
             Recheck& outcome) {
  Sequence steps = old.sequence;
  steps.device.api_level = api_level;
  const Replay result = reproduce(steps, job.device, job.code, stop_at_a_miss);
  if (result.signature)
    job.discoveries.add_violation(*result.signature, result.taken, "baseline", job.number);
  if (!shows_again(old, result, job.code)) {
    outcome.why = doubt_about(old, result);
    if (const int was = old.sequence.device.api_level; outcome.why.empty() && was != api_level)
      outcome.why =
          fmt::format("it does not happen on API {}, but was found on {}", api_level, was);
    if (outcome.why.empty()) outcome.state = RecheckState::fixed;
    return;
  }
  outcome = {
      old.id, old.kind, old.exception, RecheckState::still_there, "", result.signature.value().id};
  // Triage may find a way without rare input.
  if (!was_certain(old) || (has_rare_input(old.sequence) && !old.sequence.has_insertion())) return;
  Finding finding = untriaged({*result.signature, "baseline", job.number, 1, {result.taken}});
  finding.verdict = old.verdict;
  finding.triaged = true;
  finding.minimized = old.minimized;
  finding.sequence.answers = KeptAnswers(result.stubs);
  finding.reliance = old.reliance;
  queue.adopt(finding);
}

}  // namespace

bool shows_again(const SavedFinding& old, const Replay& result, const AppCode& code) {
  if (result.shows(old.id)) return true;
  if (!result.signature || result.steps_done < old.sequence.events.size()) return false;
  const Signature& now = *result.signature;
  if (now.violation.kind != old.kind || now.exception != old.exception) return false;
  if (now.violation.diff || old.kind == FindingKind::assertion) return now.message == old.message;
  // Its line may have been edited, or its method renamed; R8 renames all in each build.
  return code.is_mixed() || is_same_message(now.message, old.message) ||
         (!old.app_frame.empty() && method_in(now.app_frame) == method_in(old.app_frame));
}

std::vector<Recheck> recheck_baseline(std::span<const std::unique_ptr<Device>> devices,
                                      const RunContext& context, TriageQueue& queue,
                                      const std::function<bool()>& is_late) {
  const RunConfig& config = context.config;
  const std::vector<SavedFinding>& findings = config.baseline.value().findings;
  std::vector<Recheck> outcomes;
  outcomes.reserve(findings.size());
  std::vector<DeviceTask> tasks;
  for (const SavedFinding& old : findings) {
    Recheck& outcome =
        outcomes.emplace_back(Recheck{old.id, old.kind, old.exception, RecheckState::not_checked,
                                      obstacle_to(old, config, context.under_test)});
    const auto take = [&](std::size_t job) {
      if (is_late()) {
        outcome.why = "the time for replaying the baseline had run out";
        return;
      }
      recheck(old, config.phones.front().api_level,
              {job, *devices[job], context.under_test.code, context.budget, context.discoveries},
              queue, outcome);
    };
    if (outcome.why.empty())
      tasks.push_back({take, config.on_real_phones ? std::optional<std::size_t>(0) : std::nullopt});
  }
  run_on_devices(tasks, devices.size());
  return outcomes;
}

}  // namespace capuchin
