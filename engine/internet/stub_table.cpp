#include "internet/stub_table.h"

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <absl/strings/match.h>
#include <absl/strings/str_split.h>
#include <re2/re2.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace capuchin {
namespace {

using Part = RequestMatcher::Part;
using Test = RequestMatcher::Test;

std::shared_ptr<const RE2> compiled(const std::string& expression) {
  RE2::Options options(RE2::Quiet);
  options.set_dot_nl(true);
  return std::make_shared<const RE2>(expression, options);
}

std::string decoded(absl::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '%' && at + 2 < text.size() && absl::ascii_isxdigit(text[at + 1]) &&
        absl::ascii_isxdigit(text[at + 2])) {
      plain += absl::HexStringToBytes(text.substr(at + 1, 2));
      at += 2;
    } else {
      plain += text[at] == '+' ? ' ' : text[at];
    }
  }
  return plain;
}

std::vector<std::string> parameters_named(const std::string& name, const HttpRequest& request) {
  std::vector<std::string> values;
  if (request.path().size() == request.target.size()) return values;
  const std::string query = request.target.substr(request.path().size() + 1);
  for (const absl::string_view each : absl::StrSplit(query, '&')) {
    const std::pair<std::string, std::string> pair = absl::StrSplit(each, absl::MaxSplits('=', 1));
    if (decoded(pair.first) == name) values.push_back(decoded(pair.second));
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

// A discarded value if the text is not JSON. Comparing recurses, so what lies too deep is dropped.
nlohmann::json json_in(const std::string& text) {
  constexpr int max_depth = 64;
  const auto keeps = [](int depth, auto /*event*/, auto& /*value*/) { return depth <= max_depth; };
  return nlohmann::json::parse(text, keeps, /*allow_exceptions=*/false);
}

}  // namespace

std::string problem_with(const RequestMatcher& matcher) {
  if (matcher.test == Test::equals_json && json_in(matcher.value).is_discarded())
    return "this is not JSON";
  return matcher.test == Test::matches ? compiled(matcher.value)->error() : "";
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
      return any(
          [&](const std::string& value) { return json_in(value) == json_in(matcher.value); });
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
