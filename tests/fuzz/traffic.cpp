#include "fuzz/target.h"
#include "internet/internet.h"

namespace capuchin::fuzz {

std::vector<std::string> seeds() {
  using namespace std::string_literals;
  return {
      "GET /feed?page=%31&q=a+b HTTP/1.1\r\nX-Key: k\r\n\r\nHEAD /?page=2 HTTP/1.0\r\n\r\n",
      "POST /notes HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n7\r\n{\"a\":1}\r\n0\r\n\r\n",
      "PUT /notes HTTP/1.1\r\nContent-Length: 7\r\n\r\n{\"a\":1}",
      "GET /.ws HTTP/1.1\r\nUpgrade: websocket\r\n\r\n\x81\xb1\0\0\0\0"s +
          R"({"t":"d","d":{"a":"p","r":1,"b":{"p":"a","d":1}}})",
      "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n\0\0\0\x04\0\0\0\0\0\0\0\x06\x01\x05\0\0\0\x01\x82\x86\x84\x01\x01h"s};
}

void feed(std::string_view input) {
  using enum RequestMatcher::Part;
  using enum RequestMatcher::Test;
  const std::vector<Stub> stubs{
      {.request = {{query, matches, R"(\d)", "page"}, {header, contains, "k", "x-key"}}},
      {.request = {{body, equals_json, R"({"a": 1})"}}, .body = "saved"}};
  SimulatedInternet internet(std::make_shared<AnswerSources>(stubs));
  internet.reset({.device = {.provisions = {.invented_answers = true}}});
  Limits limits;
  for (const std::string_view part :
       {input.substr(0, input.size() / 2), input.substr(input.size() / 2)}) {
    const Delivery delivery = internet.receive({1, "api.test", 80, std::string(part)}, limits);
    require(!input.starts_with("PUT ") || delivery.bytes.empty() ||
                delivery.bytes.starts_with("HTTP/1.1 "),
            "an answer is in the request's protocol");
    if (delivery.closes) break;
  }
  if (!limits.counts().empty()) throw Error(limits.counts().begin()->first);
}

}  // namespace capuchin::fuzz
