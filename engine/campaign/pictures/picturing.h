#pragma once

#include <functional>
#include <memory>
#include <span>

#include "campaign/exploration.h"
#include "report/report.h"
#include "triage/triage_queue.h"

namespace capuchin {

using Devices = std::span<const std::unique_ptr<Device>>;

// These add the pictures that are lacking, on all the devices at once, until `stop` holds. They
// throw Error, and keep the pictures that they have.

// Of the map's nearest pages. The ways to them have never been taken, so a crash on one goes to
// the queue.
void picture_map(ScreenMap& map, Devices devices, const RunContext& context, TriageQueue& queue,
                 const std::function<bool()>& stop);

// Of the findings, in their order.
void picture_findings(Report& report, Devices devices, const RunContext& context,
                      const std::function<bool()>& stop);

// Of the screens on which rules failed.
void picture_rules(Report& report, Device& device, const RunContext& context);

}  // namespace capuchin
