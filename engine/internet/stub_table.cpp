#include "internet/stub_table.h"

#include <absl/strings/match.h>
#include <re2/re2.h>

#include <algorithm>

#include "internet/json_text.h"

namespace capuchin {
namespace {

using Part = RequestMatcher::Part;
using Test = RequestMatcher::Test;

std::shared_ptr<const RE2> compiled(const std::string& expression) {
  RE2::Options options(RE2::Quiet);
  options.set_dot_nl(true);
  return std::make_shared<const RE2>(expression, options);
}

std::vector<std::string> parameters_named(const std::string& name, const HttpRequest& request) {
  std::vector<std::string> values;
  for (auto& [key, value] : request.query()) {
    if (key == name) values.push_back(std::move(value));
  }
  return values;
}

std::vector<std::string> values_of(const RequestMatcher& matcher, const HttpRequest& request) {
  switch (matcher.part) {
    case Part::method:
      return {request.method};
    case Part::address:
      return {request.address};
    case Part::path:
      return {std::string(request.path())};
    case Part::target:
      return {request.target};
    case Part::query:
      return parameters_named(matcher.name, request);
    case Part::body:
      return request.body.empty() ? std::vector<std::string>() : std::vector{request.body};
    case Part::header:
      break;
  }
  std::vector<std::string> values;
  for (const auto& [name, value] : request.headers) {
    if (absl::EqualsIgnoreCase(name, matcher.name)) values.push_back(value);
  }
  return values;
}

}  // namespace

std::string problem_with(const RequestMatcher& matcher) {
  if (matcher.test == Test::equals_json && json_in(matcher.value).is_discarded())
    return "this is not JSON";
  return matcher.test == Test::matches ? compiled(matcher.value)->error() : "";
}

std::vector<std::string> loopback_hosts_in(const std::vector<Stub>& stubs) {
  std::vector<std::string> hosts;
  for (const std::string host : {"localhost", "127.0.0.1"}) {
    const auto names_it = [&](const RequestMatcher& matcher) {
      return matcher.part == Part::address &&
             RE2::FullMatch(matcher.value, "https?://" + RE2::QuoteMeta(host) + R"((:\d+)?)");
    };
    if (std::ranges::any_of(
            stubs, [&](const Stub& stub) { return std::ranges::any_of(stub.request, names_it); }))
      hosts.push_back(host);
  }
  return hosts;
}

StubTable::StubTable(const std::vector<Stub>& stubs) : stubs_(stubs) {}

bool StubTable::holds(const RequestMatcher& matcher, const HttpRequest& request) {
  const std::vector<std::string> values = values_of(matcher, request);
  const auto any = [&](const auto& test) { return std::ranges::any_of(values, test); };
  switch (matcher.test) {
    case Test::equals:
      return any([&](const std::string& value) { return value == matcher.value; });
    case Test::contains:
      return any([&](const std::string& value) { return absl::StrContains(value, matcher.value); });
    case Test::equals_json:
      return any([&](const std::string& value) {
        return nlohmann::json(json_in(value)) == nlohmann::json(json_in(matcher.value));
      });
    case Test::absent:
      return values.empty();
    case Test::matches:
      break;
  }
  std::shared_ptr<const RE2>& expression = expressions_[&matcher];
  if (!expression) expression = compiled(matcher.value);
  return any([&](const std::string& value) { return RE2::FullMatch(value, *expression); });
}

const Stub* StubTable::answer(const HttpRequest& request) {
  for (std::size_t index = 0; index < stubs_.size(); ++index) {
    const Stub& stub = stubs_[index];
    const bool is_used_up = uses_.contains(index) && uses_[index] == stub.times;
    if (is_used_up || !std::ranges::all_of(stub.request, [&](const RequestMatcher& matcher) {
          return holds(matcher, request);
        }))
      continue;
    ++uses_[index];
    return &stub;
  }
  return nullptr;
}

std::vector<Stub> StubTable::used() const {
  std::vector<Stub> all;
  all.reserve(uses_.size());
  for (const auto& [index, count] : uses_) all.push_back(stubs_[index]);
  return all;
}

}  // namespace capuchin
