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

void add_pictures(Report& report, std::span<const std::unique_ptr<Device>> devices,
                  const Expedition& expedition, const PictureStops& stops) {
  const Plan& plan = expedition.plan;
  const AppCode& code = expedition.subject.code;
  const Atlas atlas = expedition.discoveries.atlas();
  std::vector<Errand> errands;
  for (Finding& finding : report.findings) {
    if (!finding.triaged || finding.sequence.has_call() || !finding.stills.empty()) continue;
    const auto take = [&](std::size_t job) {
      if (stops.findings()) throw Abandoned();
      illustrate(finding, *devices[job], code);
    };
    errands.push_back({take, job_for(finding.sequence, plan)});
  }
  const std::uint64_t events =
      std::min(least_map_events + report.events / explored_per_pictured, most_map_events);
  for (const std::size_t index : pages_to_picture(report.map, events / plan.thrift())) {
    MapPage& page = report.map[index];
    const auto take = [&, index](std::size_t job) {
      if (stops.map()) return;
      page.glimpse.png = picture_of_page(index, page.way, atlas, *devices[job], code);
    };
    errands.push_back({take, job_for(page.way, plan)});
  }
  run_errands(errands, devices.size());
  if (stops.map() || report.events == 0) return;
  report.rule_troubles =
      rule_troubles(plan, expedition.rule_log, report.map, [&](const RuleLog::Failure& failure) {
        return picture_after(failure.way, failure.screen.activity, *devices.front(), code);
      });
}

}  // namespace capuchin
