#include <absl/strings/ascii.h>
#include <fmt/core.h>
#include <re2/re2.h>

#include "base/hash.h"
#include "config/answers/answers.h"
#include "internet/stub_table.h"

namespace capuchin {

void add_matcher(RequestMatcher matcher, const Item& item, Stub& stub) {
  if (const std::string problem = problem_with(matcher); !problem.empty()) item.fail(problem);
  stub.request.push_back(std::move(matcher));
}

void add_header(const std::string& name, const std::string& value, const Item& item, Stub& stub) {
  static const RE2 token(R"([\w!#$%&'*+.^`|~-]+)");
  if (!RE2::FullMatch(name, token)) item.fail("this is not the name of a header");
  if (value.find_first_of(std::string_view("\r\n\0", 3)) != std::string::npos)
    item.fail(fmt::format("the header {} must be one line", name));
  stub.headers.push_back({name, value});
}

void add_headers(const Item& table, Stub& stub) {
  for (const Item& header : table.entries()) {
    for (const Item& value : header.items()) add_header(header.key, value.text(), value, stub);
  }
}

std::string usual_form(const std::string& address) {
  std::string lower = absl::AsciiStrToLower(address);
  RE2::Replace(&lower, lower.starts_with("https:") ? ":443$" : ":80$", "");
  return lower;
}

std::string bytes_in_base64(const Item& item) {
  std::optional<std::string> bytes = from_base64(item.text());
  if (!bytes) item.fail(fmt::format("\"{}\" must be Base64", item.key));
  return std::move(*bytes);
}

}  // namespace capuchin
