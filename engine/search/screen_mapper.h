#pragma once

#include <optional>
#include <set>
#include <unordered_map>
#include <vector>

#include "execute/trace.h"
#include "model/screen_map.h"

namespace capuchin {

// Draws the map of screens for the report. It is far coarser than the strategies' graph.
class ScreenMapper {
 public:
  // `trace` led to this screen of the app, last from the page `from`. Returns its page.
  std::size_t visit(const Screen& screen, const ScreenState& state, const Trace& trace,
                    std::optional<std::size_t> from);

  // A user's steps have come to the page, which shows that screen.
  void note_user(std::size_t page, const Screen& screen, const ScreenState& state);
  void note_obstacle(std::size_t page, const std::string& what, Encounters encounters);

  // Takes in the map of another run.
  void absorb(const ScreenMap& other);

  std::optional<std::size_t> page_with(Fingerprint layout) const;
  const ScreenMap& map() const { return pages_; }

 private:
  // The page that is like it, which may be a new one.
  std::size_t place(const MapPage& other);

  ScreenMap pages_;
  std::unordered_map<Fingerprint, std::size_t> by_layout_;
};

}  // namespace capuchin
