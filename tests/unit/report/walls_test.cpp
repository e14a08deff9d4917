#include "report/walls/walls.h"

#include <gmock/gmock.h>

#include "report/names.h"

namespace capuchin {
namespace {

constexpr auto server = "the network is off: api.example.org";
const std::string password(obstacle::password_field);

class WallsTest : public testing::Test {
 protected:
  // A page that one tap on its parent opens, and that Back leaves.
  std::size_t page(std::optional<std::size_t> parent, const std::string& obstacle = "",
                   Encounters met = {10}) {
    MapPage added{.parent = parent,
                  .visits = 10,
                  .depth = parent ? map[*parent].depth + 1 : 0,
                  .reached_by_user = true,
                  .takes_input = true};
    if (!obstacle.empty()) added.obstacles[obstacle] = met;
    if (parent) {
      added.links = {*parent};
      map[*parent].links.insert(map.size());
    }
    map.push_back(added);
    return map.size() - 1;
  }

  // Such as "server! password", where the mark means stuck.
  std::string walls() const {
    std::string text;
    for (const Wall& wall : find_walls(map, coverage))
      text.append(text.empty() ? "" : " ").append(name_of(wall.kind)).append(wall.stuck ? "!" : "");
    return text;
  }

  ScreenMap map;
  Coverage coverage{.own = {.lines = {40, 100}}};
};

TEST_F(WallsTest, AServerHoldsARunUntilItGetsToOtherPages) {
  const std::size_t first = page({}, server);
  page(first);
  EXPECT_EQ(walls(), "server!");
  page(first);
  EXPECT_EQ(walls(), "server");
}

TEST_F(WallsTest, APageThatFillsWithContentIsProgressThoughItsPicturesNeedAServer) {
  page({}, server);
  map[0].layouts = {1, 2, 3, 4, 5, 6, 7, 8, 9};
  EXPECT_EQ(walls(), "server");
}

TEST_F(WallsTest, APageThatOnlyAnIntentOpensIsNoProgress) {
  const std::size_t first = page({}, server);
  for (int count = 0; count < 5; ++count) map[page(first)].reached_by_user = false;
  EXPECT_EQ(walls(), "server!");
}

TEST_F(WallsTest, ASmallAppThatWasFullyExploredHasNone) {
  page({}, server);
  coverage.own.lines = {90, 100};
  EXPECT_EQ(walls(), "");
  coverage.missed_activities = {"Inbox"};
  EXPECT_EQ(walls(), "server!");
}

TEST_F(WallsTest, AWebPageIsOneWhateverTheCoverage) {
  page({}, std::string(obstacle::web_page));
  coverage.own.lines = {100, 100};
  EXPECT_EQ(walls(), "web-content!");
}

TEST_F(WallsTest, ALimitThatStopsNothingIsNone) {
  page({}, "Google Play services");
  map[0].obstacles["the network is off: firebaseinstallations.googleapis.com"] = {10};
  map[0].obstacles["the network is off: sentry.example.org"] = {10};
  map[0].obstacles["web content"] = {10};
  EXPECT_EQ(walls(), "");
  map[0].obstacles["Google Play services"].fatal = 1;
  EXPECT_EQ(walls(), "play-services!");
}

TEST_F(WallsTest, OneOnASidePageHoldsNoRunButOneAfterAnIntroductionDoes) {
  const std::size_t walled = page(page({}), "native library libcore.so", {.fatal = 3});
  EXPECT_EQ(walls(), "native-library");
  map[walled].links.clear();
  EXPECT_EQ(walls(), "native-library!");
}

TEST_F(WallsTest, ALoginHoldsARunUntilTypingLeadsPastIt) {
  const std::size_t login = page(page({}), password);
  page(login, password);
  page(login);
  EXPECT_EQ(walls(), "password!");
  MapPage& inside = map[page(login)];
  inside.depth += 2;
  inside.prefix.events = {{.kind = EventKind::type}};
  EXPECT_THAT(walls(), testing::Not(testing::HasSubstr("!")));
}

TEST_F(WallsTest, WordsTellOfASignInAndOfAnException) {
  page({});
  map[0].thumbnail.texts = {"Sign in with Google"};
  EXPECT_EQ(walls(), "password!");
  map[0].thumbnail.texts = {"java.lang.ClassCastException: no"};
  EXPECT_EQ(walls(), "app-error!");
}

TEST_F(WallsTest, ADialogThatWantsASettingIsOne) {
  page({}, std::string(obstacle::other_app) + "android.settings.INPUT_METHOD_SETTINGS");
  map[0].window = WindowKind::dialog;
  EXPECT_EQ(walls(), "device!");
}

TEST_F(WallsTest, AScreenThatTakesNoInputIsASplash) {
  page({});
  EXPECT_EQ(walls(), "");
  map[0].takes_input = false;
  EXPECT_EQ(walls(), "splash-screen!");
  coverage.own.lines = {70, 100};
  EXPECT_EQ(walls(), "");
  coverage.missed_activities = {"Menu"};
  EXPECT_EQ(walls(), "splash-screen!");
  map[0].thumbnail.activity = "Game";
  coverage.classes = {
      {.name = "Game", .methods = {{.name = "onTouchEvent", .sum = {.methods = {1, 1}}}}}};
  EXPECT_EQ(walls(), "");
}

}  // namespace
}  // namespace capuchin
