#include "campaign/pictures/illustration.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "oracles/oracle.h"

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

Screenshot screenshot_of(const Screen& screen, Device& device) {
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

// Why a replay for pictures has not come to its end with the app alive. Empty if it has.
std::string shortfall_of(const Replay& result, const Sequence& steps) {
  if (!result.limit.empty()) return "its steps met a limit: " + result.limit;
  if (result.steps_done < steps.events.size())
    return fmt::format("step {} could not be taken again", result.steps_done + 1);
  return result.signature ? "its steps now end in " + result.signature->id : "";
}

// Of the screen that should have come, and of the one that did. Nothing is drawn on the way there,
// since drawing may make the app take another. Returns why they are missing, if they are.
std::string picture_ends(Finding& finding, Device& device, const AppCode& code) {
  const Oracle* oracle = oracle_comparing(finding.sequence);
  if (oracle == nullptr) return {};
  std::vector<Screenshot> ends;
  for (const Sequence& steps : {oracle->control_for(finding.sequence).value(), finding.sequence}) {
    const Replay result = replay(steps, device, code, stop_at_a_miss);
    if (std::string why = shortfall_of(result, steps); !why.empty()) return why;
    ends.push_back(screenshot_of(result.end, device));
    if (result.end.owner == ScreenOwner::app && ends.back().png.empty())
      return "the worker was lost as it drew them";
  }
  finding.ends = std::move(ends);
  return {};
}

}  // namespace

std::string illustrate(Finding& finding, Device& device, const AppCode& code) {
  const std::size_t count = finding.sequence.events.size();
  std::vector<Screenshot> step_screenshots;
  const Replay result =
      replay(finding.sequence, device, code, stop_at_a_miss, [&](const Screen& screen) {
        const bool is_pictured = step_screenshots.size() + max_pictured_steps >= count &&
                                 screen.owner == ScreenOwner::app;
        if (step_screenshots.size() + 1 == count) finding.screenshot = device.capture({}).png;
        step_screenshots.push_back({screen.activity, screen.width, screen.height,
                                    is_pictured ? device.capture({.half_size = true}).png : ""});
      });
  step_screenshots.resize(std::min(step_screenshots.size(), count));
  finding.step_screenshots = std::move(step_screenshots);
  std::string why = finding.step_screenshots.size() < count || !result.limit.empty()
                        ? shortfall_of(result, finding.sequence)
                        : "";
  try {
    if (result.shows(finding.signature.id)) finding.log = end_of_log(device.log());
  } catch (const DeviceLost&) {
    return why;  // a hang takes its worker with it
  }
  if (finding.signature.violation.diff) {
    if (std::string of_ends = picture_ends(finding, device, code); why.empty())
      why = std::move(of_ends);
  }
  return why;
}

std::vector<std::size_t> pages_to_picture(const ScreenMap& map, std::uint64_t events) {
  std::vector<std::size_t> order(map.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {},
                           [&](std::size_t page) { return map[page].prefix.events.size(); });
  std::vector<std::size_t> pages;
  for (const std::size_t page : order) {
    if (!map[page].thumbnail.png.empty()) continue;
    const std::uint64_t cost = page_cost + map[page].prefix.events.size();
    if (cost > events) break;
    events -= cost;
    pages.push_back(page);
  }
  return pages;
}

std::string picture_of_page(std::size_t page, const Replay& result, const ScreenMapper& mapper,
                            Device& device) {
  const bool arrived =
      result.is_alive() && mapper.page_with(state_of(result.end).hashes.layout) == page;
  return arrived ? small_picture(device) : "";
}

std::string picture_after(const Sequence& way, const std::string& activity, Device& device,
                          const AppCode& code) {
  const Replay result = replay(way, device, code, stop_at_a_miss);
  const bool arrived =
      result.is_alive() && result.end.owner == ScreenOwner::app && result.end.activity == activity;
  return arrived ? small_picture(device) : "";
}

}  // namespace capuchin
