#include <gmock/gmock.h>

#include "strategies/links/activity_selector.h"
#include "strategies/links/intent_mutations.h"
#include "strategies/links/loop_detector.h"

namespace capuchin {
namespace {

EntryPoint entry_point(const std::string& name, const std::string& sender = "",
                       bool certain = true) {
  return {name,
          name,
          Recipient::activity,
          false,
          {{{.action = "go"}, IntentCandidate::Source::sender, certain}},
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

TEST(ActivitySelector, TakesObservedThenAnalysedNeighboursThenTheStacksThenTheRest) {
  const IntentMap map{{entry_point("Login", "List"), entry_point("Guessed", "List", false),
                       entry_point("Below", "Main"), entry_point("Analysed", "List"),
                       entry_point("Observed")}};
  IntentLog log;
  log.add("List", {.sent = {{.action = "real", .component = "Observed"}}},
          {.sequence = {.events = {Event()}}});
  ActivitySelector selector;
  selector.put_off("Login");
  Random random(1);
  std::vector<std::string> order;
  for (std::size_t count = 0; count < map.entry_points.size(); ++count) {
    const auto stop = selector.next(map, log, std::vector<std::string>{"Main", "List"}, random)
                          .value_or(ActivitySelector::Visit());
    order.push_back(stop.activity + " " + stop.intent.action + std::string(stop.backs, '<'));
    EXPECT_TRUE(stop.intent.forced);
    log.add("", {.screen = {.owner = ScreenOwner::app, .activity = stop.activity}}, {});
  }
  EXPECT_THAT(order, testing::ElementsAre("Observed real", "Analysed go", "Below go<", "Guessed go",
                                          "Login go"));
}

TEST(ActivitySelector, AddsTheExtrasThatAnActivityAskedForInVain) {
  const IntentMap map{{entry_point("Editor")}};
  IntentLog log;
  log.add("Main", {.missed = {{.component = "Editor", .extras = {{"row", "long"}}}}}, {});
  ActivitySelector selector;
  Random random(1);
  std::vector<Extra> sent;
  for (int count = 0; count < 3; ++count)
    sent = selector.next(map, log, {}, random).value_or(ActivitySelector::Visit()).intent.extras;
  EXPECT_THAT(sent, testing::ElementsAre(Extra{"row", "long", "1"}));
}

TEST(Probes, OnlyWhatAnyAppMaySendIsEmptyOrMalformed) {
  const IntentCandidate viewing{{.action = "view", .data = "app://host/1"}};
  const IntentCandidate booting{{.action = "android.intent.action.BOOT_COMPLETED"}};
  const IntentMap map{{{"Open", "Open", Recipient::activity, true, {viewing}},
                       {"Closed", "Closed", Recipient::activity, false, {viewing}},
                       {"Boot", "Boot", Recipient::receiver, true, {booting}}}};
  std::map<std::string, std::vector<std::string>> sent;
  for (const Intent& intent : mutations_for(map)) {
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
