#pragma once

#include "base/hash.h"
#include "base/text.h"
#include "formats/json.h"
#include "model/servers/stub.h"

namespace capuchin {

void fields(auto& list, HttpHeader& header) {
  list(1, "name", header.name, field::required);
  list(2, "value", header.value, field::required);
}

void fields(auto& list, RequestMatcher& matcher) {
  list(1, "part", matcher.part, field::required);
  list(2, "name", matcher.name, field::sparse);
  list(3, "test", matcher.test, field::required);
  list(4, "value", matcher.value, field::sparse);
}

// JSON holds a body as text where it can.
inline void body_field(JsonWriter& list, const std::string& body) {
  if (is_utf8(body)) return list("body", body, field::sparse);
  list("base64_body", base64(as_bytes(body)));
}

inline void body_field(JsonReader& list, std::string& body) {
  list("body", body);
  if (!list.has("base64_body")) return;
  list("base64_body", body);
  const std::optional<std::string> bytes = from_base64(body);
  list.require(bytes.has_value(), "Base64", "base64_body");
  body = bytes.value_or("");
}

void fields(auto& list, Stub& stub) {
  list(1, "origin", stub.origin);
  list(2, stub.rank);
  list(3, "request", stub.request, field::required);
  list(4, "times", stub.times);
  list(5, "status", stub.status, field::within(least_http_status, most_http_status));
  list(6, "headers", stub.headers);
  list(7, stub.body);
  if constexpr (JsonList<std::remove_reference_t<decltype(list)>>) body_field(list, stub.body);
  list(8, "delay_ms", stub.delay_millis,
       field::sparse | field::within(0, longest_answer_delay_millis));
}

// As the field of that number or name.
void answers_field(auto& list, auto key, KeptAnswers& answers) {
  std::vector<Stub> stubs = answers.stubs();
  list(key, stubs, field::sparse);
  if (list.reads) answers = KeptAnswers(std::move(stubs));
}

}  // namespace capuchin
