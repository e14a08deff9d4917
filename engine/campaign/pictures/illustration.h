#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "device/device.h"
#include "execute/replay.h"
#include "model/code/app_code.h"
#include "model/finding.h"
#include "search/screen_mapper.h"

// Pictures are taken in runs of their own, since drawing runs the app's code. All of these throw
// Abandoned.
namespace capuchin {

// Fills in its pictures and its log. Returns why some are missing, if any are.
std::string illustrate(Finding& finding, Device& device, const AppCode& code);

// The nearest pages without a picture that about `events` can reach, the nearest first.
std::vector<std::size_t> pages_to_picture(const ScreenMap& map, std::uint64_t events);

// Of that page of the screen map, which a replay on the device has just gone for. Empty if it has
// not got there.
std::string picture_of_page(std::size_t page, const Replay& result, const ScreenMapper& mapper,
                            Device& device);

// Of the screen that the steps end on. Empty if they no longer lead to that activity.
std::string picture_after(const Sequence& way, const std::string& activity, Device& device,
                          const AppCode& code);

}  // namespace capuchin
