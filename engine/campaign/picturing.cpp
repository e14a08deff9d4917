#include "campaign/picturing.h"

#include <algorithm>

#include "campaign/errands.h"
#include "campaign/illustration.h"
#include "campaign/rule_review.h"

namespace capuchin {
namespace {

// The map's pictures may take this many events, and a share of those that exploring had.
constexpr std::uint64_t least_map_events = 1200;
constexpr std::uint64_t most_map_events = 3000;
constexpr std::uint64_t explored_per_pictured = 8;

// Real phones differ.
std::optional<std::size_t> job_for(const Sequence& sequence, const Plan& plan) {
  if (!plan.on_real_phones) return std::nullopt;
  const auto phone = std::ranges::find(plan.phones, sequence.device);
  return phone == plan.phones.end() ? 0 : static_cast<std::size_t>(phone - plan.phones.begin());
}

}  // namespace

void picture_map(ScreenMap& map, Devices devices, const Expedition& expedition, TriageDesk& desk,
                 const std::function<bool()>& stop) {
  const Plan& plan = expedition.plan;
  const Atlas atlas = expedition.discoveries.atlas();
  const std::uint64_t events = std::min(
      least_map_events + expedition.budget.spent() / explored_per_pictured, most_map_events);
  std::vector<Errand> errands;
  for (const std::size_t index : pages_to_picture(map, events / plan.thrift())) {
    MapPage& page = map[index];
    const auto take = [&, index](std::size_t job) {
      if (stop()) return;
      const Replay result =
          replay(page.way, *devices[job], expedition.subject.code, OnMissing::skip);
      if (result.symptom) desk.add_crash(*result.symptom, result.taken, job);
      page.glimpse.png = picture_of_page(index, result, atlas, *devices[job]);
    };
    errands.push_back({take, job_for(page.way, plan)});
  }
  run_errands(errands, devices.size());
}

void picture_findings(Report& report, Devices devices, const Expedition& expedition,
                      const std::function<bool()>& stop) {
  std::vector<Errand> errands;
  for (Finding& finding : report.findings) {
    if (!finding.triaged || finding.sequence.has_call() || !finding.stills.empty()) continue;
    const auto take = [&](std::size_t job) {
      if (stop()) throw Abandoned();
      illustrate(finding, *devices[job], expedition.subject.code);
    };
    errands.push_back({take, job_for(finding.sequence, expedition.plan)});
  }
  run_errands(errands, devices.size());
}

void picture_rules(Report& report, Device& device, const Expedition& expedition) {
  report.rule_troubles = rule_troubles(
      expedition.plan, expedition.rule_log, report.map, [&](const RuleLog::Failure& failure) {
        return picture_after(failure.way, failure.screen.activity, device, expedition.subject.code);
      });
}

}  // namespace capuchin
