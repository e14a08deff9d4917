#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace capuchin {

struct HttpHeader {
  std::string name;
  std::string value;

  bool operator==(const HttpHeader&) const = default;
};

// What one part of a request must be like.
struct RequestMatcher {
  enum class Part : std::uint8_t {
    method,
    address,  // scheme://host, with the port unless it is the scheme's own
    path,
    target,  // the path with the query
    query,   // one parameter, decoded
    header,
    body
  };
  enum class Test : std::uint8_t { equals, contains, matches, equals_json, absent };

  Part part = Part::method;
  Test test = Test::equals;
  std::string value;
  std::string name;  // of the parameter or the header

  bool operator==(const RequestMatcher&) const = default;
};

// An answer of the simulated internet, and the requests that get it.
struct Stub {
  std::string origin;      // file:line, or `invented_origin`
  std::uint32_t rank = 0;  // of the stubs that match a request, the lowest answers it
  std::vector<RequestMatcher> request;
  std::optional<std::uint32_t> times;  // for each fresh install
  int status = 200;
  std::vector<HttpHeader> headers;
  std::string body;
  std::uint32_t delay_millis = 0;

  bool operator==(const Stub&) const = default;
};

constexpr std::string_view invented_origin = "invented";

// The answers that a finding's steps got, which come before all others. They are no part of what a
// sequence is.
class KeptAnswers {
 public:
  KeptAnswers() = default;
  explicit KeptAnswers(std::vector<Stub> stubs)
      : stubs_(std::make_shared<const std::vector<Stub>>(std::move(stubs))) {}

  std::vector<Stub> stubs() const { return stubs_ ? *stubs_ : std::vector<Stub>(); }
  bool empty() const { return !stubs_ || stubs_->empty(); }

  bool operator==(const KeptAnswers& /*other*/) const { return true; }

 private:
  std::shared_ptr<const std::vector<Stub>> stubs_;
};

// Visits all that could hold a secret.
void for_each_text(Stub& stub, const auto& visit) {
  for (RequestMatcher& matcher : stub.request) visit(matcher.value);
  for (HttpHeader& header : stub.headers) visit(header.value);
  visit(stub.body);
}

constexpr int least_http_status = 200;
constexpr int most_http_status = 599;
constexpr int longest_answer_delay_millis = 3'600'000;

}  // namespace capuchin
