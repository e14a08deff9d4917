#include "triage/triage.h"

#include "triage/replay.h"
#include "triage/shorten.h"

namespace capuchin {
namespace {

// An install takes about as long as this many events.
constexpr std::uint64_t install_cost = 10;

constexpr auto fresh_device_name = "confirm";

void set_steps(Finding& finding, const Trace& trace) {
  finding.sequence = trace.sequence;
  finding.screens.clear();
  for (const Place& place : trace.places) finding.screens.push_back(place.content);
}

}  // namespace

Finding untriaged(const Sighting& sighting) {
  Finding finding{
      .symptom = sighting.symptom, .found_by = sighting.found_by, .count = sighting.count};
  set_steps(finding, sighting.traces.front());
  return finding;
}

Triage::Triage(const AppCode& code, DeviceFactory make_device, std::function<bool()> hurry)
    : code_(code), make_device_(std::move(make_device)), hurry_(std::move(hurry)) {}

Finding Triage::judge(const Sighting& sighting, Device& finder, std::uint64_t event_budget) {
  std::unique_ptr<Device> fresh = make_device_(fresh_device_name);  // it boots meanwhile
  Finding finding = untriaged(sighting);

  Sequence as_found = finding.sequence;
  std::uint64_t spent = 0;
  const Attempt attempt = [&](const std::vector<Event>& events) -> std::optional<Trace> {
    Replay result = replay(as_found.with(events), finder, code_, OnMissing::skip);
    spent += install_cost + result.taken.places.size();
    if (!result.shows(sighting.symptom.id)) return std::nullopt;
    return std::move(result.taken);
  };
  for (const Trace& trace : sighting.traces) {
    as_found = trace.sequence;
    if (std::optional<Trace> again = attempt(as_found.events)) {
      const auto exhausted = [&] { return spent >= event_budget || hurry_(); };
      set_steps(finding, shorten(std::move(*again), attempt, exhausted));
      finding.verdict = Verdict::likely;
      break;
    }
  }

  // Shortening may have come to rely on something that only the used device has.
  const bool has_longer_form = finding.verdict == Verdict::likely && finding.sequence != as_found;
  if (confirm(finding, finding.sequence, std::move(fresh)) ||
      (has_longer_form && confirm(finding, as_found, make_device_(fresh_device_name)))) {
    finding.verdict = Verdict::confirmed;
  }
  finding.screenshot = screenshot_before_last_step(finding.sequence, finder);
  finding.triaged = true;
  return finding;
}

bool Triage::confirm(Finding& finding, const Sequence& sequence, std::unique_ptr<Device> fresh) {
  Replay result = replay(sequence, *fresh, code_, OnMissing::stop);
  if (!result.limit.empty()) limits_.add(result.limit);
  if (!result.shows(finding.symptom.id)) return false;
  // The message and the lines are now those that these very steps give.
  finding.symptom = std::move(*result.symptom);
  set_steps(finding, result.taken);
  return true;
}

// In a run of its own, since drawing runs the app's code and a plain replay does not draw there.
std::string Triage::screenshot_before_last_step(const Sequence& sequence, Device& device) const {
  if (sequence.events.empty()) return {};
  const Sequence start = sequence.with({sequence.events.begin(), sequence.events.end() - 1});
  const Replay result = replay(start, device, code_, OnMissing::stop);
  if (result.symptom || !result.limit.empty() || result.taken.places.size() < start.events.size()) {
    return {};
  }
  try {
    return device.capture().png;
  } catch (const DeviceLost&) {
    return {};  // the device has counted it under its limits
  }
}

}  // namespace capuchin
