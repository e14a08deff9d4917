#pragma once

#include <functional>
#include <memory>
#include <span>

#include "campaign/exploration.h"
#include "report/report.h"

namespace capuchin {

struct PictureStops {
  std::function<bool()> findings;
  std::function<bool()> map;  // which matters less, and so stops sooner
};

// Adds the pictures that the report lacks, on all the devices at once: of the findings, of the
// map's nearest pages, and of rules that failed. Throws Error, and keeps those that it has.
void add_pictures(Report& report, std::span<const std::unique_ptr<Device>> devices,
                  const Expedition& expedition, const PictureStops& stops);

}  // namespace capuchin
