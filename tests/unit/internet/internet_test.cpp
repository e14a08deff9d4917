#include "internet/internet.h"

#include <gmock/gmock.h>

namespace capuchin {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::Key;
using testing::StartsWith;
using Part = RequestMatcher::Part;
using Check = RequestMatcher::Test;

class InternetTest : public testing::Test {
 protected:
  Delivery send(const std::string& bytes, std::uint64_t connection = 1, std::uint32_t port = 80) {
    return internet.receive({connection, "API.test", port, bytes}, limits);
  }

  bool is_answered(const RequestMatcher& matcher, const std::string& request) {
    const std::vector<Stub> one{{.request = {matcher}}};
    return !SimulatedInternet(std::make_shared<AnswerSources>(one))
                .receive({1, "api.test", 8080, request}, limits)
                .closes;
  }

  std::vector<Stub> stubs{
      {.rank = 0, .request = {{Part::path, Check::equals, "/feed"}}, .times = 1, .status = 503},
      {.rank = 1,
       .request = {{Part::path, Check::equals, "/feed"}},
       .headers = {{"ETag", "1"}, {"Content-Length", "99"}},
       .body = "[1]",
       .delay_millis = 1000},
      {.rank = 2, .request = {{Part::body, Check::equals, "hello"}}, .status = 204}};
  SimulatedInternet internet{std::make_shared<AnswerSources>(stubs)};
  Limits limits;
  const std::string get_feed = "GET /feed?page=1 HTTP/1.1\r\n\r\n";
};

TEST_F(InternetTest, AStubIsUsedUpUntilTheNextInstall) {
  EXPECT_THAT(send(get_feed).bytes, StartsWith("HTTP/1.1 503 Service Unavailable\r\n"));
  const Delivery second = send(get_feed);
  EXPECT_EQ(second.bytes, "HTTP/1.1 200 OK\r\nETag: 1\r\nContent-Length: 3\r\n\r\n[1]");
  EXPECT_EQ(second.delay_millis, 1050);
  EXPECT_FALSE(second.closes);
  EXPECT_THAT(internet.servers().stubs_used(), ElementsAre(stubs[0], stubs[1]));
  internet.reset({});
  EXPECT_THAT(internet.servers().stubs_used(), testing::IsEmpty());
  EXPECT_THAT(send(get_feed).bytes, StartsWith("HTTP/1.1 503"));
}

TEST_F(InternetTest, ARequestMayComeInAnyPieces) {
  const std::string request =
      "POST /notes HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nhe\r\n3\r\nllo\r\n0\r\n\r\n";
  std::string answer;
  for (const char byte : request) answer += send({byte}).bytes;
  EXPECT_EQ(answer, "HTTP/1.1 204 No Content\r\n\r\n");
}

TEST_F(InternetTest, HeadGetsNoBodyAndCloseIsHeeded) {
  send(get_feed);
  const Delivery delivery = send("HEAD /feed HTTP/1.1\r\nConnection: close\r\n\r\n");
  EXPECT_THAT(delivery.bytes, EndsWith("Content-Length: 3\r\n\r\n"));
  EXPECT_TRUE(delivery.closes);
}

TEST_F(InternetTest, WhatGetsNoAnswerIsClosedAndCounted) {
  for (const std::string& bytes :
       {std::string("GET /other?token=1 HTTP/1.1\r\n\r\n"), std::string("\x10\x04MQTT\r\n\r\n"),
        "\x16" + std::string(99, 'x')}) {
    const Delivery delivery = send(bytes);
    EXPECT_TRUE(delivery.closes);
    EXPECT_EQ(delivery.bytes, "");
  }
  EXPECT_THAT(limits.counts(), ElementsAre(Key("a protocol other than HTTP at api.test"),
                                           Key("the app does not trust the simulated api.test")));
  EXPECT_THAT(internet.servers().take_exchanges(),
              ElementsAre(testing::FieldsAre("GET api.test/other", AnswerSource::none, "", false,
                                             nullptr)));
}

TEST_F(InternetTest, AClientThatExpectsLeaveToSendItsBodyGetsIt) {
  EXPECT_EQ(send("POST /a HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 5\r\n\r\n").bytes,
            "HTTP/1.1 100 Continue\r\n\r\n");
  EXPECT_THAT(send("hello").bytes, StartsWith("HTTP/1.1 204"));
}

TEST_F(InternetTest, AFaultHoldsForItsEndpointUntilItIsLifted) {
  send(get_feed);
  const auto under = [&](const Fault& fault) {
    internet.servers().note(Event::server("GET api.test/feed", fault));
    return send(get_feed);
  };
  EXPECT_THAT(under({Fault::Kind::status, 429}).bytes, StartsWith("HTTP/1.1 429"));
  EXPECT_THAT(send(get_feed).bytes, StartsWith("HTTP/1.1 429"));
  EXPECT_THAT(send("PUT /a HTTP/1.1\r\nContent-Length: 5\r\n\r\nhello").bytes,
              StartsWith("HTTP/1.1 204"));
  EXPECT_THAT(under({Fault::Kind::cut_body}).bytes, EndsWith("Content-Length: 3\r\n\r\n["));
  EXPECT_THAT(under({Fault::Kind::empty_list}).bytes, EndsWith("[]"));
  EXPECT_THAT(under({Fault::Kind::value, 0, "/0", "null"}).bytes, EndsWith("[null]"));
  EXPECT_THAT(under({Fault::Kind::value, 0, "/01", "null"}).bytes, EndsWith("[1]"));
  EXPECT_EQ(under({Fault::Kind::overtaken}).delay_millis, 1050 + slow_answer_millis);
  EXPECT_EQ(send(get_feed).delay_millis, 1050);
  const Delivery silence = under({Fault::Kind::timeout});
  EXPECT_TRUE(silence.bytes.empty() && silence.delay_millis > 60'000);
  EXPECT_THAT(under({}).bytes, EndsWith("[1]"));
}

TEST_F(InternetTest, AWorkerCannotNameAnythingButAHostOrSendWithoutEnd) {
  EXPECT_TRUE(internet.receive({1, "a,URI:b", 443, "\x16"}, limits).closes);
  EXPECT_TRUE(internet.receive({2, "", 80, get_feed}, limits).closes);
  EXPECT_TRUE(send("GET /" + std::string(100'000, 'a')).closes);
}

TEST_F(InternetTest, EachPartOfARequestCanBeMatched) {
  const std::string request =
      "PUT /a/1?q=caf%C3%A9+au&q=2 HTTP/1.1\r\nX-Key: k1\r\nContent-Length: "
      "13\r\n\r\n{\"b\":2,\"a\":1}";
  for (const RequestMatcher& matcher :
       std::vector<RequestMatcher>{{Part::method, Check::equals, "PUT"},
                                   {Part::address, Check::equals, "http://api.test:8080"},
                                   {Part::path, Check::matches, R"(/a/\d)"},
                                   {Part::target, Check::contains, "1?q"},
                                   {Part::query, Check::equals, "café au", "q"},
                                   {Part::query, Check::absent, "", "page"},
                                   {Part::header, Check::equals, "k1", "x-key"},
                                   {Part::body, Check::equals_json, R"({"a": 1, "b": 2})"}})
    EXPECT_TRUE(is_answered(matcher, request)) << matcher.value;
  for (const RequestMatcher& matcher :
       std::vector<RequestMatcher>{{Part::path, Check::matches, "/a"},
                                   {Part::address, Check::equals, "https://api.test:8080"},
                                   {Part::header, Check::absent, "", "X-Key"},
                                   {Part::body, Check::equals_json, R"({"a": 1})"}})
    EXPECT_FALSE(is_answered(matcher, request)) << matcher.value;
}

}  // namespace
}  // namespace capuchin
