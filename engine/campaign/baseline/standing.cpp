#include "campaign/baseline/standing.h"

#include <algorithm>
#include <cctype>
#include <ranges>

namespace capuchin {
namespace {

const Recheck* recheck_of(const SavedFinding& old, const Report& report) {
  if (!report.baseline) return nullptr;
  const auto found = std::ranges::find(*report.baseline, old.id, &Recheck::id);
  return found == report.baseline->end() ? nullptr : &*found;
}

// What its steps lead to comes before its id, which another bug may have come to bear. An id of
// format 1 names all the bugs in a method.
bool is_same_bug(const SavedFinding& old, const Signature& signature, const Report& report) {
  const Recheck* recheck = recheck_of(old, report);
  if (recheck != nullptr && !recheck->id_now.empty()) return signature.id == recheck->id_now;
  return signature.id == old.id ||
         (signature.is_named(old.id) && is_same_message(signature.message, old.message));
}

// A suppression that still holds comes before one that has expired.
std::optional<Suppression> suppression_of(const Signature& signature, const RunConfig& config) {
  std::optional<Suppression> found;
  for (const Suppression& each : config.suppressions) {
    if (signature.is_named(each.id) && (!found || found->expired)) found = each;
  }
  return found;
}

}  // namespace

bool is_same_message(std::string_view first, std::string_view second) {
  const auto letters =
      std::views::filter([](unsigned char each) { return std::isdigit(each) == 0; });
  return std::ranges::equal(first | letters, second | letters);
}

bool is_known(const Finding& finding, const RunConfig& config, const Report& report) {
  if (!config.baseline) return false;
  const std::string& build = config.baseline->app.sha256;
  if (!build.empty() && (build == report.app.sha256 || build == finding.unchanged_since))
    return true;
  return std::ranges::any_of(config.baseline->findings, [&](const SavedFinding& old) {
    // What only a malformed intent used to cause may now be in every user's way.
    const bool is_graver =
        old.sequence.has_malformed_intent() && !finding.sequence.has_malformed_intent();
    return is_same_bug(old, finding.signature, report) && !is_graver;
  });
}

void settle_standing(const RunConfig& config, Report& report) {
  for (Finding& finding : report.findings) {
    finding.suppression = suppression_of(finding.signature, config);
    finding.known = is_known(finding, config, report);
    if (!config.baseline || !report.baseline || finding.verdict == Verdict::pruned) continue;
    for (const SavedFinding& old : config.baseline->findings) {
      if (!is_same_bug(old, finding.signature, report)) continue;
      for (Recheck& recheck : *report.baseline) {
        if (recheck.id == old.id)
          recheck = {
              old.id, old.kind, old.exception, RecheckState::still_there, "", finding.signature.id};
      }
    }
  }
}

}  // namespace capuchin
