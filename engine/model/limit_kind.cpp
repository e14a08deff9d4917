#include "model/limit_kind.h"

#include <array>

namespace capuchin {
namespace {

struct Row {
  WallKind wall;
  std::string_view start;
};

constexpr std::array rows{
#define LIMIT(kind, wall, start) Row{WallKind::wall, start},
#include "limit_kinds.def"
#undef LIMIT
};

}  // namespace

std::string limit_text(LimitKind kind, std::string_view detail) {
  return std::string(rows.at(static_cast<std::size_t>(kind)).start).append(detail);
}

WallKind wall_kind_of(std::string_view limit) {
  Row best{WallKind::runtime, ""};
  for (const Row& row : rows) {
    if (limit.starts_with(row.start) && row.start.size() > best.start.size()) best = row;
  }
  return best.wall;
}

}  // namespace capuchin
