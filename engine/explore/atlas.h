#pragma once

#include <optional>
#include <set>
#include <unordered_map>
#include <vector>

#include "explore/trace.h"
#include "model/screen_map.h"

namespace capuchin {

// Draws the map of screens for the report. It is far coarser than the strategies' graph.
class Atlas {
 public:
  // `trace` led to this screen of the app, last from the page `from`. Returns its page.
  std::size_t visit(const Screen& screen, const ScreenState& state, const Trace& trace,
                    std::optional<std::size_t> from);

  std::optional<std::size_t> page_with(Fingerprint layout) const;
  const ScreenMap& map() const { return pages_; }

 private:
  struct Outline {
    std::set<Fingerprint> families;
    std::size_t depth = SIZE_MAX;  // the length of the shortest trace to it
  };

  std::size_t place(const Screen& screen, const ScreenState& state);

  ScreenMap pages_;
  std::vector<Outline> outlines_;
  std::unordered_map<Fingerprint, std::size_t> by_layout_;
};

}  // namespace capuchin
