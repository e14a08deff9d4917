#include "device/wire/wire.h"

#include <gtest/gtest.h>

#include "worker.pb.h"

namespace capuchin {
namespace {

protocol::Request request_for(const Event& event) {
  protocol::Request request;
  request.ParseFromString(wire::event_request(event, {.component = "org.example.Main"}));
  return request;
}

TEST(Requests, LongPressOutlastsAndroidsTimeout) {
  const auto request = request_for({.kind = EventKind::long_press, .points = {{5, 6}}});
  const protocol::Gesture& gesture = request.act().inputs(0).gesture();
  ASSERT_EQ(gesture.frames_size(), 2);
  EXPECT_GT(gesture.frames(1).after_millis(), 500);
  EXPECT_EQ(gesture.frames(1).fingers(0).y(), 6);
}

TEST(Requests, ScrollRestsBeforeItLiftsAndSwipeDoesNot) {
  const auto last_frame = [](EventKind kind) {
    const auto request = request_for({.kind = kind, .points = {{0, 800}, {0, 100}}});
    return *request.act().inputs(0).gesture().frames().rbegin();
  };
  EXPECT_GT(last_frame(EventKind::scroll).after_millis(), 100);
  EXPECT_EQ(last_frame(EventKind::scroll).fingers(0).y(), 100);
  EXPECT_EQ(last_frame(EventKind::swipe).after_millis(), 0);
}

TEST(Requests, TypingTapsTheFieldFirst) {
  const auto request = request_for({.kind = EventKind::type, .points = {{1, 1}}, .text = "hi"});
  ASSERT_EQ(request.act().inputs_size(), 2);
  EXPECT_TRUE(request.act().inputs(0).has_gesture());
  EXPECT_EQ(request.act().inputs(1).text().text(), "hi");
}

TEST(Requests, NoTimeToSettleDiffersFromUntilQuiet) {
  Event event = Event::press(keycode::back);
  EXPECT_FALSE(request_for(event).act().settle().has_millis());
  event.settle_millis = 0;
  EXPECT_TRUE(request_for(event).act().settle().has_millis());
}

TEST(Requests, OpeningTheAppAgainKeepsItsData) {
  const auto request = request_for(Event::launch());
  EXPECT_EQ(request.launch().component(), "org.example.Main");
  EXPECT_FALSE(request.launch().fresh());
}

TEST(Answers, TellAHangFromACrash) {
  protocol::Response response;
  response.mutable_crash()->set_hang(true);
  response.mutable_crash()->add_chain();
  EXPECT_TRUE(wire::read_answer(response.SerializeAsString())->observation.crash->is_hang);
}

TEST(Answers, CarryViolationsOfKnownKindsBesideALivingApp) {
  protocol::Response response;
  protocol::Violation& violation = *response.add_violations();
  violation.mutable_body()->add_chain()->set_class_name("Exit");
  violation.set_kind("exit");
  const wire::Answer answer = wire::read_answer(response.SerializeAsString()).value();
  EXPECT_FALSE(answer.observation.crash);
  EXPECT_EQ(answer.suspects.at(0).kind, FindingKind::exit);
  violation.set_kind("luck");
  EXPECT_FALSE(wire::read_answer(response.SerializeAsString()));
}

TEST(Answers, AreRefusedIfARecordNamesATermThatDoesNotComeBefore) {
  const auto is_read = [](std::uint32_t operand, std::uint32_t decided) {
    protocol::Response response;
    protocol::Record& record = *response.mutable_record();
    record.add_terms();
    record.add_terms()->add_operands(operand);
    record.add_decisions()->set_term(decided);
    return wire::read_answer(response.SerializeAsString()).has_value();
  };
  EXPECT_TRUE(is_read(0, 1));
  EXPECT_FALSE(is_read(1, 1));
  EXPECT_FALSE(is_read(0, 2));
}

TEST(Answers, ShowASplitMethodAsOneFrame) {
  protocol::Response response;
  protocol::Crash::Thrown& thrown = *response.mutable_crash()->add_chain();
  for (const auto& [method, line] : {std::pair{"capuchin$part$0$1", 900}, {"huge", 1}, {"a", 2}}) {
    protocol::Crash::Frame& frame = *thrown.add_frames();
    frame.set_method(method);
    frame.set_line(line);
  }
  const Crash crash = wire::read_answer(response.SerializeAsString())->observation.crash.value();
  ASSERT_EQ(crash.chain[0].frames.size(), 2);
  EXPECT_EQ(crash.chain[0].frames[0].method, "huge");
  EXPECT_EQ(crash.chain[0].frames[0].line, 900);
}

}  // namespace
}  // namespace capuchin
