#include "device/layers/learning.h"

#include <gmock/gmock.h>

#include "fakes/fake_device.h"
#include "internet/json_text.h"
#include "screen/selector.h"

namespace capuchin {
namespace {

using fakes::AppState;
using fakes::Widget;

// Its app loads an object at its start, and its parser knows one number in it.
class ParsingDevice : public fakes::FakeDevice {
 public:
  ParsingDevice(Servers& servers, const std::function<void(AppState&, int)>& use)
      : FakeDevice([this, use](AppState& state) {
          return std::vector<Widget>{{"Use", [this, use, &state] { use(state, number_); }}};
        }),
        servers_(servers) {}

  Observation install(const Sequence& start) override {
    const Reply reply = servers_.answer({"GET", "https://api.test", "/level"});
    const Json answer = json_in(reply.body);
    number_ = answer.contains("uv") ? answer["uv"].get<int>() : -reply.status;
    Observation seen = FakeDevice::install(start);
    if (answer.contains("_capuchin")) {
      const Schema schema{.kind = Schema::Kind::object,
                          .parts = {{.kind = Schema::Kind::integer, .key = "uv"}}};
      seen.parse_hints = {{ParseHint::Kind::model, 0, schema}};
    }
    return seen;
  }

 private:
  Servers& servers_;
  int number_ = 0;
};

class LearningTest : public testing::Test {
 protected:
  std::unique_ptr<Device> device_for(const std::function<void(AppState&, int)>& use,
                                     bool teaches = true) {
    const auto internet = std::make_shared<SimulatedInternet>(std::make_shared<AnswerSources>());
    return with_learning(std::make_unique<ParsingDevice>(internet->servers(), use), internet,
                         shared, teaches);
  }

  static Observation press(Device& device, const Observation& seen) {
    return device.perform(aim(fakes::tap("Use"), seen.screen).value());
  }

  std::shared_ptr<SharedAnswerModel> shared = std::make_shared<SharedAnswerModel>();
  Sequence start{.device = {.provisions = {.simulated_internet = true, .invented_answers = true}}};
  std::vector<int> used;
};

TEST_F(LearningTest, ACrashThatOtherValuesEndIsNeverSeen) {
  const auto device = device_for([this](AppState& state, int number) {
    used.push_back(number);
    if (number != 1) state.crash_in("index");
  });
  const Observation first = device->install(start);
  EXPECT_EQ(first.exchanges.at(0).source, AnswerSource::invented);
  EXPECT_FALSE(press(*device, first).crash);
  EXPECT_GT(used.front(), 1);
  EXPECT_EQ(used.back(), 1);
}

TEST_F(LearningTest, ACrashThatNoValueEndsIsPassedOnAndTriedOnlyOnce) {
  const auto device = device_for([this](AppState& state, int number) {
    used.push_back(number);
    state.crash_in("always");
  });
  EXPECT_TRUE(press(*device, device->install(start)).crash);
  EXPECT_EQ(used.back(), used.front());
  used.clear();
  EXPECT_TRUE(press(*device, device->install(start)).crash);
  EXPECT_EQ(used.size(), 1);
}

TEST_F(LearningTest, AnEndpointIsShutIfNoAnswerLetsTheAppStart) {
  const auto internet = std::make_shared<SimulatedInternet>(std::make_shared<AnswerSources>());
  const auto app = [&](AppState& state) {
    if (!internet->servers().answer({"GET", "https://api.test", "/page"}).body.empty())
      state.crash_in("scrape");
    return std::vector<Widget>{{"Retry", [] {}}};
  };
  const auto device =
      with_learning(std::make_unique<fakes::FakeDevice>(app), internet, shared, true);
  EXPECT_FALSE(device->install(start).crash);
  EXPECT_THAT(device->limits().counts(),
              testing::ElementsAre(testing::Key("no answer is given for GET api.test/page")));
}

TEST_F(LearningTest, AFirstFaultHoldsFromBeforeTheStart) {
  const auto device = device_for([this](AppState&, int number) { used.push_back(number); });
  device->install(start);
  press(*device, device->perform(Event::server("GET api.test/level", {Fault::Kind::status, 503})));
  EXPECT_THAT(used, testing::ElementsAre(-503));
}

TEST_F(LearningTest, OnlyADeviceThatTeachesChangesTheSharedModel) {
  device_for([](AppState&, int) {}, false)->install(start);
  EXPECT_TRUE(shared->model.endpoints.empty());
  device_for([](AppState&, int) {})->install(start);
  EXPECT_EQ(shared->model.endpoints.size(), 1);
}

}  // namespace
}  // namespace capuchin
