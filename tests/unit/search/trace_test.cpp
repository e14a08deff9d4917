#include "execute/trace.h"

#include <gtest/gtest.h>

#include <initializer_list>

#include "search/graph/shortcuts.h"

namespace capuchin {
namespace {

using Indices = std::vector<std::size_t>;

struct Stop {
  Fingerprint state = 0;
  ScreenKind screen_kind = ScreenKind::page;
  EventKind given = EventKind::tap;
};

Trace walk(std::initializer_list<Stop> stops) {
  TraceWriter writer({});
  for (const Stop& stop : stops)
    writer.add({.kind = stop.given},
               {.hashes = {.state = stop.state, .screen_kind = stop.screen_kind}});
  return writer.trace();
}

Indices way_to_the_end(const Trace& trace) {
  return short_approach(trace, 0, trace.length(), 1, &StateHashes::state);
}

TEST(Shortcut, LeavesOutADetourBetweenEqualPages) {
  EXPECT_EQ(way_to_the_end(walk({{1}, {9, ScreenKind::cover}, {1}, {2}})), (Indices{2, 3}));
}

// The home screen, from two pages: opening the app leads back to the one that was left.
TEST(Shortcut, DoesNotJumpBetweenEqualCoversOfOtherPages) {
  const Trace trace = walk({{1}, {9, ScreenKind::cover}, {1}, {2}, {9, ScreenKind::cover}, {3}});
  EXPECT_EQ(way_to_the_end(trace), (Indices{2, 3, 4, 5}));
}

TEST(Shortcut, LeavesOutADetourWithinOneCover) {
  const Trace trace =
      walk({{1}, {9, ScreenKind::cover}, {8, ScreenKind::cover}, {9, ScreenKind::cover}, {2}});
  EXPECT_EQ(way_to_the_end(trace), (Indices{0, 3, 4}));
}

TEST(Shortcut, GoesByAPermissionThatWasGrantedButNotOneThatWasDenied) {
  const Trace trace = walk({{1},
                            {9, ScreenKind::request, EventKind::key},
                            {1},
                            {9, ScreenKind::request, EventKind::accept},
                            {1},
                            {2}});
  EXPECT_EQ(way_to_the_end(trace), (Indices{2, 3, 4, 5}));
}

TEST(ScreenKind, TellsPagesFromWhatCoversThem) {
  const auto screen_kind_of = [](const Screen& screen) {
    return state_of(screen).hashes.screen_kind;
  };
  Screen screen{.owner = ScreenOwner::app, .activity = "org.example.Main"};
  screen.windows.push_back({.kind = WindowKind::activity});
  screen.windows.back().touchable = true;
  EXPECT_EQ(screen_kind_of(screen), ScreenKind::page);
  screen.windows.push_back(screen.windows.back());
  screen.windows.back().kind = WindowKind::dialog;
  EXPECT_EQ(screen_kind_of(screen), ScreenKind::cover);
  EXPECT_EQ(screen_kind_of({}), ScreenKind::cover);
  EXPECT_EQ(screen_kind_of({.owner = ScreenOwner::other_app,
                            .activity = "android.content.pm.action.REQUEST_PERMISSIONS"}),
            ScreenKind::request);
}

}  // namespace
}  // namespace capuchin
