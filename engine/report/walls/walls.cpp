#include "report/walls/walls.h"

#include <algorithm>
#include <map>
#include <ranges>

#include "report/walls/wall_signs.h"

namespace capuchin {
namespace {

// A run with no more pages than these has only seen an app's first screens. A login is counted
// apart from its own steps, and often has a page for a new account and one for a forgotten
// password.
constexpr std::size_t max_first_pages = 3;
// Pages that fill with content, as rows come and go, have many layouts.
constexpr std::size_t max_first_layouts = 8;
constexpr std::size_t max_open_pages_beside_a_wall = 1;
constexpr std::size_t max_pages_beside_a_login = 2;
// Code that handles errors never runs, even in an app that was fully explored.
constexpr std::uint64_t unreached_percent_of_a_whole_app = 15;

bool is_fully_explored(const Coverage& coverage) {
  const Ratio code = coverage.unreached();
  return coverage.missed_activities.empty() && !coverage.all_code &&
         100 * code.covered <= unreached_percent_of_a_whole_app * code.total;
}

// No flag of a view shows that an activity takes touches itself.
bool has_taken_input_itself(const std::string& activity, const Coverage& coverage) {
  const auto found = std::ranges::find(coverage.classes, activity, &CoveredClass::name);
  return found != coverage.classes.end() &&
         std::ranges::any_of(found->methods, [](const CoveredMethod& method) {
           return method.sum.methods.covered > 0 &&
                  (method.name == "onTouchEvent" || method.name == "onTrackballEvent");
         });
}

std::vector<Wall> listed(const std::map<WallKind, Wall>& by_kind) {
  const auto walls = std::views::values(by_kind);
  return {walls.begin(), walls.end()};
}

// Judges the pages that a user's steps have reached.
class WallFinder {
 public:
  WallFinder(const ScreenMap& map, const Coverage& coverage)
      : map_(map), coverage_(coverage), is_fully_explored_(is_fully_explored(coverage)) {
    for (std::size_t page = 0; page < map.size(); ++page) {
      if (map[page].reached_by_user) signs_[page] = signs_on(map[page]);
    }
    for (auto& [page, signs] : signs_) {
      if (!is_login_passed(page)) continue;
      std::erase_if(signs, [](const WallSign& sign) { return sign.kind == WallKind::password; });
    }
  }

  std::vector<Wall> walls() const {
    std::map<WallKind, Wall> by_kind;
    for (const auto& [page, signs] : signs_) {
      for (const WallSign& sign : signs) {
        // Coverage knows nothing of a web page's code.
        if (is_fully_explored_ && sign.kind != WallKind::web_content) continue;
        Wall& wall = by_kind.try_emplace(sign.kind, Wall{sign.kind}).first->second;
        wall.evidence.insert(sign.evidence);
        wall.activities.insert(map_[page].thumbnail.activity);
        wall.stuck = wall.stuck || (sign.is_regular && is_stuck_at(page, sign.kind));
      }
    }
    std::vector<Wall> all = listed(by_kind);
    if (std::ranges::none_of(all, &Wall::stuck) && stays_at_a_splash())
      all.push_back(
          {WallKind::splash_screen, {}, {map_[signs_.begin()->first].thumbnail.activity}, true});
    std::ranges::stable_partition(all, &Wall::stuck);
    return all;
  }

 private:
  // As against a dialog, a menu or a splash screen.
  bool is_main_page(std::size_t page) const {
    constexpr std::size_t texts_of_a_splash = 3;
    const MapPage& shown = map_[page];
    return shown.reached_by_user && shown.window == WindowKind::activity &&
           (shown.takes_input || shown.thumbnail.texts.size() > texts_of_a_splash);
  }

  bool has_sign(std::size_t page, WallKind kind) const {
    return std::ranges::count(signs_.at(page), kind, &WallSign::kind) > 0;
  }

  // One tap leads to the pages beside a login, whereas it takes typing too to get past it.
  bool is_login_passed(std::size_t login) const {
    return std::ranges::any_of(map_[login].links, [&](std::size_t next) {
      const MapPage& page = map_[next];
      const auto types = [](const Event& event) {
        const bool is_drawn_key = event.target && event.target->label.size() == 1;
        return event.kind == EventKind::type || is_drawn_key;
      };
      return page.reached_by_user && page.window == WindowKind::activity &&
             page.depth > map_[login].depth + 1 && std::ranges::any_of(page.prefix.events, types) &&
             !page.obstacles.contains(std::string(obstacle::password_field));
    });
  }

  // An introduction is left for good. Before a login, it may also be a page that leads only there.
  bool is_introduction(std::size_t page, std::size_t next, WallKind kind) const {
    if (!is_main_page(page) || !map_[next].links.contains(page)) return true;
    return kind == WallKind::password &&
           std::ranges::all_of(map_[page].links, [&](std::size_t other) {
             return other == map_[page].parent || !map_[other].reached_by_user ||
                    has_sign(other, kind) || other == next;
           });
  }

  bool is_stuck_at(std::size_t walled, WallKind kind) const {
    std::set<std::size_t> way{walled};
    for (std::size_t page = walled; map_[page].parent; page = *map_[page].parent) {
      if (!is_introduction(*map_[page].parent, page, kind)) return false;
      way.insert(*map_[page].parent);
    }
    std::size_t all = 0;
    std::size_t open = 0;
    std::size_t layouts = 0;
    std::size_t beside_a_login = 0;
    for (const auto& [page, signs] : signs_) {
      if (!is_main_page(page)) continue;
      ++all;
      if (page == walled || !way.contains(page)) layouts += map_[page].layouts.size();
      if (way.contains(page)) continue;
      open += std::ranges::none_of(signs, &WallSign::is_regular) ? 1 : 0;
      beside_a_login += has_sign(page, WallKind::password) ? 0 : 1;
    }
    if (kind == WallKind::password) return beside_a_login <= max_pages_beside_a_login;
    return all <= max_first_pages && layouts <= max_first_layouts &&
           open <= max_open_pages_beside_a_wall;
  }

  // No page takes input, and nothing that was done has led anywhere.
  bool stays_at_a_splash() const {
    const auto responds = [this](const auto& each) {
      const MapPage& page = map_[each.first];
      return page.takes_input || has_taken_input_itself(page.thumbnail.activity, coverage_) ||
             std::ranges::any_of(page.obstacles, [](const auto& obstacle) {
               return obstacle.first.starts_with(obstacle::other_app);
             });
    };
    // An app may also be there only to show something, such as a sensor's reading.
    const Ratio code = coverage_.unreached();
    const bool has_more = !coverage_.missed_activities.empty() || 2 * code.covered > code.total;
    return has_more && !signs_.empty() && std::ranges::none_of(signs_, responds);
  }

  const ScreenMap& map_;
  const Coverage& coverage_;
  bool is_fully_explored_;
  std::map<std::size_t, std::vector<WallSign>> signs_;  // by page
};

}  // namespace

std::vector<Wall> find_walls(const ScreenMap& map, const Coverage& coverage) {
  return WallFinder(map, coverage).walls();
}

std::vector<Wall> walls_at_the_start(const Limits& limits) {
  std::map<WallKind, Wall> by_kind;
  for (const auto& [what, count] : limits.counts()) {
    const WallKind kind = wall_kind_of(what);
    if (kind == WallKind::native_library || kind == WallKind::web_content ||
        kind == WallKind::device)
      by_kind.try_emplace(kind, Wall{.kind = kind, .stuck = true})
          .first->second.evidence.insert(what);
  }
  return listed(by_kind);
}

}  // namespace capuchin
