#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "model/screen.h"

namespace capuchin {

// What a phone's tools print. A screen that comes from a phone is raw: see tidied().

// "package/class", from `dumpsys activity activities`. Empty if none is resumed.
std::string resumed_activity_in(std::string_view dump);
bool is_locked_in(std::string_view dump);

// From `wm size` and `wm density`, where an override counts.
std::optional<Point> size_in(std::string_view output);
std::optional<int> density_in(std::string_view output);

// The attributes of a node there. It does not tell which way one can scroll.
inline constexpr std::array<std::pair<const char*, std::uint32_t>, 9> dumped_flags{
    {{"checkable", Node::checkable},
     {"checked", Node::checked},
     {"clickable", Node::clickable},
     {"enabled", Node::enabled},
     {"focused", Node::focused},
     {"scrollable", Node::scrolls_up | Node::scrolls_down},
     {"long-clickable", Node::long_clickable},
     {"password", Node::password},
     {"selected", Node::selected}}};

// From `uiautomator dump`, with no activity. `upright` is the size of the display. Windows of other
// packages than `package` are left out, unless that is empty. Throws Error.
Screen screen_in(std::string_view xml, Point upright, std::string_view package);

}  // namespace capuchin
