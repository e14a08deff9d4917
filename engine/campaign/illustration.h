#pragma once

#include <cstdint>
#include <string>

#include "device/device.h"
#include "explore/atlas.h"
#include "model/app_code.h"
#include "model/finding.h"

// Pictures are taken in runs of their own, since drawing runs the app's code. All of these throw
// Abandoned.
namespace capuchin {

// Fills in its stills and its log.
void illustrate(Finding& finding, Device& device, const AppCode& code);

// The map, with pictures of the nearest pages that about `events` can reach.
ScreenMap illustrated_map(const Atlas& atlas, Device& device, const AppCode& code,
                          std::uint64_t events);

// Of the screen that the steps end on. Empty if they no longer lead to that activity.
std::string picture_after(const Sequence& way, const std::string& activity, Device& device,
                          const AppCode& code);

}  // namespace capuchin
