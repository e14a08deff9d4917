#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "model/wall.h"

namespace capuchin {

// The table is protocol/limit_kinds.def, which the worker shares.
enum class LimitKind : std::uint8_t {
#define LIMIT(kind, wall, start) kind,
#include "limit_kinds.def"
#undef LIMIT
};

// What a report says of such a limit.
std::string limit_text(LimitKind kind, std::string_view detail = {});

// The kind of wall that the limit with that text makes if it stops the app.
WallKind wall_kind_of(std::string_view limit);

}  // namespace capuchin
