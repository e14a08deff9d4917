#include "campaign/illustration.h"

#include <algorithm>
#include <numeric>

#include "triage/reproduce.h"

namespace capuchin {
namespace {

constexpr std::size_t max_log_bytes = 8000;
// An install and a picture take about as long as this many events.
constexpr std::uint64_t page_cost = 15;

std::string small_picture(Device& device) {
  try {
    return device.capture({.half_size = true}).png;
  } catch (const DeviceLost&) {
    return {};  // the device has counted it under its limits
  }
}

Still still_of(const Screen& screen, Device& device) {
  return {screen.activity, screen.width, screen.height,
          screen.owner == ScreenOwner::app ? small_picture(device) : ""};
}

// The report gives the stack itself, and retraced.
std::string end_of_log(std::string log) {
  if (const std::size_t fatal = log.rfind("FATAL EXCEPTION"); fatal != std::string::npos)
    log.resize(log.rfind('\n', fatal) + 1);
  if (log.size() > max_log_bytes) log.erase(0, log.find('\n', log.size() - max_log_bytes) + 1);
  return log;
}

bool is_alive(const Replay& result) { return !result.symptom && result.limit.empty(); }

}  // namespace

void illustrate(Finding& finding, Device& device, const AppCode& code) {
  const std::size_t count = finding.sequence.events.size();
  std::vector<Still> stills;
  const Replay result =
      replay(finding.sequence, device, code, OnMissing::stop, [&](const Screen& screen) {
        const bool is_pictured =
            stills.size() + max_pictured_steps >= count && screen.owner == ScreenOwner::app;
        if (stills.size() + 1 == count) finding.screenshot = device.capture({}).png;
        stills.push_back({screen.activity, screen.width, screen.height,
                          is_pictured ? device.capture({.half_size = true}).png : ""});
      });
  stills.resize(std::min(stills.size(), count));
  finding.stills = std::move(stills);
  if (finding.symptom.crash.contrast && is_alive(result)) {
    const Still actual = still_of(result.end, device);
    const Replay plain = replay(without_insertion(finding.sequence), device, code, OnMissing::stop);
    if (is_alive(plain)) finding.ends = {still_of(plain.end, device), actual};
  }
  try {
    if (result.shows(finding.symptom.id)) finding.log = end_of_log(device.log());
  } catch (const DeviceLost&) {
    return;  // a hang takes its worker with it
  }
}

std::vector<std::size_t> pages_to_picture(const ScreenMap& map, std::uint64_t events) {
  std::vector<std::size_t> order(map.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {},
                           [&](std::size_t page) { return map[page].way.events.size(); });
  std::vector<std::size_t> pages;
  for (const std::size_t page : order) {
    if (!map[page].glimpse.png.empty()) continue;
    const std::uint64_t cost = page_cost + map[page].way.events.size();
    if (cost > events) break;
    events -= cost;
    pages.push_back(page);
  }
  return pages;
}

std::string picture_of_page(std::size_t page, const Replay& result, const Atlas& atlas,
                            Device& device) {
  const bool arrived =
      is_alive(result) && atlas.page_with(state_of(result.end).place.layout) == page;
  return arrived ? small_picture(device) : "";
}

std::string picture_after(const Sequence& way, const std::string& activity, Device& device,
                          const AppCode& code) {
  const Replay result = replay(way, device, code, OnMissing::stop);
  const bool arrived =
      is_alive(result) && result.end.owner == ScreenOwner::app && result.end.activity == activity;
  return arrived ? small_picture(device) : "";
}

}  // namespace capuchin
