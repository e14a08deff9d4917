#include "internet/endpoint.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "base/text.h"
#include "internet/json_text.h"

namespace capuchin {
namespace {

constexpr std::size_t max_name_bytes = 200;

void add_members(const Json& object, Parameters& parameters) {
  for (const auto& [key, value] : object.items()) {
    if (value.is_object()) {
      add_members(value, parameters);
    } else if (value.is_primitive() && !value.is_null()) {
      parameters.emplace_back(key, value.is_string() ? value.get<std::string>() : text_of(value));
    }
  }
}

void add_body(const HttpRequest& request, Parameters& parameters) {
  if (request.body.empty()) return;
  if (const Json json = json_in(request.body); json.is_object()) {
    add_members(json, parameters);
  } else if (request.header("content-type").find("urlencoded") != std::string::npos) {
    std::ranges::move(parameters_in(request.body), std::back_inserter(parameters));
  }
}

bool looks_like_an_id(const std::string& segment, bool is_first) {
  static const RE2 word(R"((?i)[a-z_]+\d\d?[a-z]*|([a-z.]+\.)?v\d[\w.]*|\d\.\d)");
  if (is_first && segment.size() == 1) return false;  // a version
  return (has_digit(segment) && !RE2::FullMatch(segment, word)) ||
         segment.find_first_of(" ,@") != std::string::npos;
}

// Some servers have one URL for all that they do.
std::string operation_in(const Parameters& parameters) {
  static const RE2 selects("(?i)action|method|op|operation(name)?|cmd|command|function|act|do");
  static const RE2 query_name(R"(\s*(?:query|mutation)?[\s{]*(\w+)[^{]*\{)");
  for (const auto& [name, value] : parameters) {
    if (RE2::FullMatch(name, selects) && RE2::FullMatch(value, R"([\w.]+)"))
      return fmt::format("?{}={}", name, value);
    if (std::string found; name == "query" && RE2::PartialMatch(value, query_name, &found))
      return "?query=" + found;
  }
  return {};
}

}  // namespace

Endpoint endpoint_of(const HttpRequest& request, const std::set<std::string>& inputs) {
  static const RE2 with_extension(R"((.*)\.([A-Za-z][A-Za-z0-9]{1,4}))");
  static const RE2 picture("png|jpe?g|webp|gif|bmp|ico|avif");
  Endpoint endpoint{.collection = std::string(request.host()), .parameters = request.query()};
  std::set<std::string> names;
  for (const auto& [name, value] : endpoint.parameters) names.insert(name);
  add_body(request, endpoint.parameters);

  std::string path(request.path());
  std::string extension;
  const std::string last = absl::AsciiStrToLower(url_decoded(path.substr(path.rfind('/') + 1)));
  if (!inputs.contains(last)) RE2::FullMatch(std::string(path), with_extension, &path, &extension);
  endpoint.extension = absl::AsciiStrToLower(extension);
  endpoint.is_picture =
      RE2::FullMatch(endpoint.extension, picture) || request.header("accept").starts_with("image/");

  std::string pattern;
  std::string variable;  // the last segment, if it is one
  const std::vector<std::string> segments = absl::StrSplit(path, '/', absl::SkipEmpty());
  for (const std::string& segment : segments) {
    const std::string plain = url_decoded(segment);
    // What is typed may be a word of the path by chance.
    const bool is_typed = request.method == "GET" && !pattern.empty() &&
                          endpoint.variables.empty() &&
                          inputs.contains(absl::AsciiStrToLower(plain));
    const bool is_variable =
        is_typed || looks_like_an_id(plain, pattern.empty() && segments.size() > 1);
    endpoint.collection += std::exchange(variable, {});
    (is_variable ? variable : endpoint.collection) += "/" + segment;
    pattern += is_variable ? "/{}" : "/" + segment;
    if (is_variable) endpoint.variables.push_back(plain);
  }
  if (endpoint.is_picture) pattern = "/*";
  const std::string name =
      fmt::format("{} {}{}{}{}{}", request.method, request.host(), pattern.empty() ? "/" : pattern,
                  extension.empty() ? "" : ".", extension,
                  endpoint.is_picture ? "" : operation_in(endpoint.parameters));
  endpoint.name = printable(text_prefix(name, max_name_bytes));
  endpoint.key = fmt::format("{} {}", endpoint.name, fmt::join(names, "&"));
  return endpoint;
}

}  // namespace capuchin
