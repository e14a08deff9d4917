#include "campaign/recheck.h"

#include <fmt/core.h>

#include <algorithm>

#include "campaign/errands.h"
#include "campaign/standing.h"
#include "device/layers/assertion_watch.h"
#include "oracle/rare_input.h"
#include "report/plain_words.h"
#include "triage/reproduce.h"

namespace capuchin {
namespace {

bool includes(const std::vector<std::string>& all, const std::vector<std::string>& some) {
  return std::ranges::all_of(
      some, [&](const std::string& name) { return std::ranges::count(all, name) > 0; });
}

// Why this run could not show the finding, even if its bug were there.
std::string obstacle_to(const SavedFinding& old, const Plan& plan, const Subject& subject) {
  const DeviceSettings& was = old.sequence.device;
  const DeviceSettings& is = plan.phones.front();
  if ((plan.on_real_phones && was.api_level != is.api_level) || was.density != is.density ||
      was.network != is.network)
    return "it was found on another kind of phone, or with the network set otherwise";
  if (!includes(is.provisions.secrets, was.provisions.secrets) ||
      !includes(is.provisions.files, was.provisions.files))
    return "it needs a secret or a file that this run was not given";
  if (std::ranges::count(subject.entries, old.sequence.entry) == 0)
    return "this run does not start the app by " + old.sequence.entry.component;
  const auto is_the_one = [&](const Assertion& assertion) {
    return claim_of(assertion) == old.message;
  };
  if (old.kind == FindingKind::assertion && std::ranges::none_of(plan.rules.assertions, is_the_one))
    return "this run does not make that assertion";
  return {};
}

// A difference between screens is reported only if it replays.
bool was_certain(const SavedFinding& old) {
  return old.verdict == Verdict::confirmed || old.sequence.has_insertion();
}

// Why a replay without the bug does not show that the bug is gone.
std::string doubt_about(const SavedFinding& old, const Replay& result) {
  if (result.symptom) return "the app now fails in another way: " + result.symptom->id;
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
void recheck(const SavedFinding& old, int api_level, const Job& job, TriageDesk& desk,
             Recheck& outcome) {
  Sequence steps = old.sequence;
  steps.device.api_level = api_level;
  const Replay result = reproduce(steps, job.device, job.code, OnMissing::stop);
  if (result.symptom)
    job.discoveries.add_crash(*result.symptom, result.taken, "baseline", job.number);
  if (!shows_again(old, result, job.code)) {
    outcome.why = doubt_about(old, result);
    if (const int was = old.sequence.device.api_level; outcome.why.empty() && was != api_level)
      outcome.why =
          fmt::format("it does not happen on API {}, but was found on {}", api_level, was);
    if (outcome.why.empty()) outcome.fate = Fate::fixed;
    return;
  }
  outcome = {old.id, old.kind, old.exception, Fate::still_there, "", result.symptom.value().id};
  // Triage may find a way without rare input.
  if (!was_certain(old) || (has_rare_input(old.sequence) && !old.sequence.has_insertion())) return;
  Finding finding = untriaged({*result.symptom, "baseline", job.number, 1, {result.taken}});
  finding.verdict = old.verdict;
  finding.triaged = true;
  finding.shortened = old.shortened;
  desk.adopt(finding);
}

}  // namespace

bool shows_again(const SavedFinding& old, const Replay& result, const AppCode& code) {
  if (result.shows(old.id)) return true;
  if (!result.symptom || result.steps_done < old.sequence.events.size()) return false;
  const Symptom& now = *result.symptom;
  if (now.crash.kind != old.kind || now.exception != old.exception) return false;
  if (now.crash.contrast || old.kind == FindingKind::assertion) return now.message == old.message;
  // Its line may have been edited, or its method renamed; R8 renames all in each build.
  return code.is_mixed() || is_same_message(now.message, old.message) ||
         (!old.app_frame.empty() && method_in(now.app_frame) == method_in(old.app_frame));
}

std::vector<Recheck> recheck_baseline(std::span<const std::unique_ptr<Device>> devices,
                                      const Expedition& expedition, TriageDesk& desk,
                                      const std::function<bool()>& is_late) {
  const Plan& plan = expedition.plan;
  const std::vector<SavedFinding>& findings = plan.baseline.value().findings;
  std::vector<Recheck> outcomes;
  outcomes.reserve(findings.size());
  std::vector<Errand> errands;
  for (const SavedFinding& old : findings) {
    Recheck& outcome =
        outcomes.emplace_back(Recheck{old.id, old.kind, old.exception, Fate::not_checked,
                                      obstacle_to(old, plan, expedition.subject)});
    const auto take = [&](std::size_t job) {
      if (is_late()) {
        outcome.why = "the time for replaying the baseline had run out";
        return;
      }
      recheck(
          old, plan.phones.front().api_level,
          {job, *devices[job], expedition.subject.code, expedition.budget, expedition.discoveries},
          desk, outcome);
    };
    if (outcome.why.empty())
      errands.push_back({take, plan.on_real_phones ? std::optional<std::size_t>(0) : std::nullopt});
  }
  run_errands(errands, devices.size());
  return outcomes;
}

}  // namespace capuchin
