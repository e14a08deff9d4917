#pragma once

#include <functional>
#include <memory>
#include <span>

#include "campaign/triage_desk.h"

namespace capuchin {

// Judges the cases that are left when exploring has ended, in their order and on all the devices at
// once. If those differ, each keeps to what it has found. `begin` is told the index of each case,
// and may throw to end it all.
void judge_all(std::span<const Sighting> cases, std::span<const std::unique_ptr<Device>> devices,
               TriageDesk& desk, bool devices_differ,
               const std::function<void(std::size_t)>& begin);

}  // namespace capuchin
