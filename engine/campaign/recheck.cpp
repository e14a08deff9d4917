#include "campaign/recheck.h"

#include <fmt/core.h>

#include <algorithm>

#include "device/layers/assertion_watch.h"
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
  if (was.api_level != is.api_level || was.density != is.density || was.network != is.network)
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
  const bool is_contrast = old.sequence.has_insertion();  // which is reported only if it replays
  return old.verdict == Verdict::confirmed || is_contrast
             ? ""
             : "its steps did not show it for certain before";
}

}  // namespace

Recheck recheck(const SavedFinding& old, const Plan& plan, const Subject& subject, Device& device,
                Discoveries& discoveries) {
  Recheck outcome{old.id, old.kind, old.exception, Fate::not_checked,
                  obstacle_to(old, plan, subject)};
  if (!outcome.why.empty()) return outcome;
  const Replay result = reproduce(old.sequence, device, subject.code, OnMissing::stop);
  if (result.symptom) discoveries.add_crash(*result.symptom, result.taken, "baseline", 0);
  if (result.shows(old.id)) {
    outcome.fate = Fate::still_there;
  } else {
    outcome.why = doubt_about(old, result);
    if (outcome.why.empty()) outcome.fate = Fate::fixed;
  }
  return outcome;
}

void settle_standing(const Plan& plan, Report& report) {
  for (Finding& finding : report.findings) {
    const std::string& id = finding.symptom.id;
    const auto suppression = std::ranges::find(plan.suppressions, id, &Suppression::id);
    finding.suppression =
        suppression == plan.suppressions.end() ? std::nullopt : std::optional(*suppression);
    finding.known =
        plan.baseline && std::ranges::count(plan.baseline->findings, id, &SavedFinding::id) > 0;
    if (!report.baseline || finding.verdict == Verdict::pruned) continue;
    for (Recheck& old : *report.baseline) {
      if (old.id == id) old = {old.id, old.kind, old.exception, Fate::still_there};
    }
  }
}

}  // namespace capuchin
