#include "fuzz/target.h"
#include "internet/internet.h"

namespace capuchin::fuzz {

std::vector<std::string> seeds() {
  return {
      "GET /feed?page=%31&q=a+b HTTP/1.1\r\nX-Key: k\r\n\r\nHEAD /?page=2 HTTP/1.0\r\nX-Key: "
      "k\r\n\r\n",
      "POST /notes HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n7\r\n{\"a\":1}\r\n0\r\n\r\n",
      "PUT /notes HTTP/1.1\r\nContent-Length: 7\r\n\r\n{\"a\":1}"};
}

void feed(std::string_view input) {
  using enum RequestMatcher::Part;
  using enum RequestMatcher::Test;
  const std::vector<Stub> stubs{
      {.request = {{query, matches, R"(\d)", "page"}, {header, contains, "k", "x-key"}}},
      {.request = {{body, equals_json, R"({"a": 1})"}}, .body = "saved"}};
  SimulatedInternet internet(stubs);
  Limits limits;
  for (const std::string_view part :
       {input.substr(0, input.size() / 2), input.substr(input.size() / 2)}) {
    const Delivery delivery = internet.receive({1, "api.test", 80, std::string(part)}, limits);
    require(input.starts_with('\x16') || delivery.bytes.empty() ||
                delivery.bytes.starts_with("HTTP/1.1 200 "),
            "an answer is a stub's");
    if (delivery.closes) break;
  }
  if (!limits.counts().empty()) throw Error(limits.counts().begin()->first);
}

}  // namespace capuchin::fuzz
