#include "dex/supertypes.h"

#include <algorithm>

namespace capuchin::dex {

std::vector<std::string_view> supertypes_of(std::string_view type, const Hierarchy& hierarchy) {
  constexpr std::size_t max_supertypes = 256;
  std::vector<std::string_view> found{type};
  for (std::size_t next = 0; next < std::min(found.size(), max_supertypes); ++next) {
    std::optional<ClassHeader> header = hierarchy.header(found[next]);
    if (!header) continue;
    header->interfaces.push_back(header->superclass);
    for (const std::string_view parent : header->interfaces) {
      if (!parent.empty() && std::ranges::count(found, parent) == 0) found.push_back(parent);
    }
  }
  return found;
}

}  // namespace capuchin::dex
