#include "app/declared_intents.h"

#include <gtest/gtest.h>

namespace capuchin {
namespace {

std::vector<Intent> intents_for(const std::string& action, std::vector<IntentData> data,
                                bool exported = true) {
  const IntentFilter filter{.actions = {"android.intent.action." + action},
                            .data = std::move(data)};
  return declared_intents(
      {.components = {{.name = "org.example.Open", .exported = exported, .filters = {filter}}}});
}

TEST(DeclaredIntents, PoolTheFiltersDataIntoALink) {
  EXPECT_EQ(
      intents_for("VIEW", {{.scheme = "https"}, {.host = "*.example.org", .path_prefix = "/a"}})
          .at(0)
          .data,
      "https://www.example.org/a");
}

TEST(DeclaredIntents, NameATypeThatThePhoneHasASampleOf) {
  EXPECT_EQ(intents_for("SEND", {{.mime_type = "image/*"}}).at(0).type, "image/jpeg");
  EXPECT_TRUE(intents_for("SEND", {{.mime_type = "application/x-own"}}).empty());
}

TEST(DeclaredIntents, LeaveOutWhatNoAppMaySendOrWouldBeMalformed) {
  EXPECT_TRUE(intents_for("SEND", {{.mime_type = "text/plain"}}, false).empty());
  EXPECT_TRUE(intents_for("VIEW", {}).empty());
  EXPECT_TRUE(
      intents_for("VIEW", {{.scheme = "https", .host = "a.org", .path_pattern = "/.*/b"}}).empty());
}

}  // namespace
}  // namespace capuchin
