#include "campaign/pictures/picturing.h"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "campaign/device_tasks.h"
#include "campaign/pictures/illustration.h"
#include "campaign/rule_review.h"

namespace capuchin {
namespace {

// The map's pictures may take this many events, and a share of those that exploring had.
constexpr std::uint64_t least_map_events = 1200;
constexpr std::uint64_t most_map_events = 3000;
constexpr std::uint64_t explored_per_pictured = 8;

// Real phones differ.
std::optional<std::size_t> job_for(const Sequence& sequence, const RunConfig& config) {
  if (!config.on_real_phones) return std::nullopt;
  const auto phone = std::ranges::find(config.phones, sequence.device);
  return phone == config.phones.end() ? 0 : static_cast<std::size_t>(phone - config.phones.begin());
}

}  // namespace

void picture_map(ScreenMap& map, Devices devices, const RunContext& context, TriageQueue& queue,
                 const std::function<bool()>& stop) {
  const RunConfig& config = context.config;
  const ScreenMapper mapper = context.discoveries.mapper();
  const std::uint64_t events =
      std::min(least_map_events + context.budget.spent() / explored_per_pictured, most_map_events);
  std::vector<DeviceTask> tasks;
  for (const std::size_t index : pages_to_picture(map, events / config.budget_divisor())) {
    MapPage& page = map[index];
    const auto take = [&, index](std::size_t job) {
      if (stop()) return;
      const Replay result =
          replay(page.prefix, *devices[job], context.under_test.code, skip_misses);
      if (result.signature) queue.add_violation(*result.signature, result.taken, job);
      page.thumbnail.png = picture_of_page(index, result, mapper, *devices[job]);
    };
    tasks.push_back({take, job_for(page.prefix, config)});
  }
  run_on_devices(tasks, devices.size());
}

void picture_findings(Report& report, Devices devices, const RunContext& context,
                      const std::function<bool()>& stop) {
  std::mutex mutex;
  std::vector<DeviceTask> tasks;
  for (Finding& finding : report.findings) {
    if (!finding.triaged || finding.sequence.has_call() || !finding.step_screenshots.empty())
      continue;
    const auto take = [&](std::size_t job) {
      if (stop()) throw Abandoned();
      const std::string why = illustrate(finding, *devices[job], context.under_test.code);
      const std::scoped_lock lock(mutex);
      if (!why.empty())
        report.limits.add(LimitKind::missing_pictures,
                          fmt::format(": of {}, since {}", finding.signature.id, why));
    };
    tasks.push_back({take, job_for(finding.sequence, context.config)});
  }
  run_on_devices(tasks, devices.size());
}

void picture_rules(Report& report, Device& device, const RunContext& context) {
  report.rule_troubles = rule_troubles(
      context.config, context.rule_log, report.map, [&](const RuleLog::Failure& failure) {
        return picture_after(failure.prefix, failure.screen.activity, device,
                             context.under_test.code);
      });
}

}  // namespace capuchin
