#include <gmock/gmock.h>

#include "explore/links/itinerary.h"
#include "explore/links/loop_detector.h"
#include "explore/links/probes.h"

namespace capuchin {
namespace {

Door door(const std::string& name, const std::string& sender = "", bool certain = true) {
  return {name,
          name,
          Recipient::activity,
          false,
          {{{.action = "go"}, Context::Source::sender, certain}},
          {sender}};
}

TEST(LoopDetector, NeedsAFullQueueAndAStateThatRecurs) {
  LoopDetector fresh(8);
  LoopDetector circling(8);
  for (Fingerprint state = 0; state < 20; ++state) {
    EXPECT_FALSE(fresh.is_looping_after(state));
    EXPECT_EQ(circling.is_looping_after(state % 2), state >= 8);
  }
}

TEST(Itinerary, TakesObservedThenAnalysedNeighboursThenTheStacksThenTheRest) {
  const IntentMap map{{door("Login", "List"), door("Guessed", "List", false), door("Below", "Main"),
                       door("Analysed", "List"), door("Observed")}};
  IntentLog log;
  log.add("List", {.sent = {{.action = "real", .component = "Observed"}}},
          {.sequence = {.events = {Event()}}});
  Itinerary itinerary;
  itinerary.put_off("Login");
  Random random(1);
  std::vector<std::string> order;
  for (std::size_t count = 0; count < map.doors.size(); ++count) {
    const auto stop = itinerary.next(map, log, std::vector<std::string>{"Main", "List"}, random)
                          .value_or(Itinerary::Stop());
    order.push_back(stop.activity + " " + stop.intent.action + std::string(stop.backs, '<'));
    EXPECT_TRUE(stop.intent.forced);
    log.add("", {.screen = {.owner = ScreenOwner::app, .activity = stop.activity}}, {});
  }
  EXPECT_THAT(order, testing::ElementsAre("Observed real", "Analysed go", "Below go<", "Guessed go",
                                          "Login go"));
}

TEST(Itinerary, AddsTheExtrasThatAnActivityAskedForInVain) {
  const IntentMap map{{door("Editor")}};
  IntentLog log;
  log.add("Main", {.missed = {{.component = "Editor", .extras = {{"row", "long"}}}}}, {});
  Itinerary itinerary;
  Random random(1);
  std::vector<Extra> sent;
  for (int count = 0; count < 3; ++count)
    sent = itinerary.next(map, log, {}, random).value_or(Itinerary::Stop()).intent.extras;
  EXPECT_THAT(sent, testing::ElementsAre(Extra{"row", "long", "1"}));
}

TEST(Probes, OnlyWhatAnyAppMaySendIsEmptyOrMalformed) {
  const Context viewing{{.action = "view", .data = "app://host/1"}};
  const Context booting{{.action = "android.intent.action.BOOT_COMPLETED"}};
  const IntentMap map{{{"Open", "Open", Recipient::activity, true, {viewing}},
                       {"Closed", "Closed", Recipient::activity, false, {viewing}},
                       {"Boot", "Boot", Recipient::receiver, true, {booting}}}};
  std::map<std::string, std::vector<std::string>> sent;
  for (const Intent& intent : probes_for(map)) {
    sent[intent.component].push_back(intent.action + " " + intent.data);
    EXPECT_EQ(intent.forced, intent.component == "Closed");
  }
  EXPECT_THAT(sent["Open"], testing::IsSupersetOf(
                                {" ", "view app://host/1", "view ", "view x", " app://host/1"}));
  EXPECT_THAT(sent["Closed"], testing::ElementsAre("view app://host/1"));
  EXPECT_THAT(sent["Boot"], testing::ElementsAre(" "));
}

}  // namespace
}  // namespace capuchin
