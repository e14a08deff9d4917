#include <absl/strings/match.h>
#include <absl/strings/str_split.h>
#include <re2/re2.h>

#include <ranges>
#include <set>

#include "base/text.h"
#include "config/answers/answers.h"
#include "internet/real/real_servers.h"

namespace capuchin {
namespace {

using Part = RequestMatcher::Part;
using Test = RequestMatcher::Test;

std::string text_at(const Item& table, std::string_view key) {
  const Item* found = table.find(key);
  return found == nullptr ? "" : found->text();
}

// No more is taken of what was sent, since that may hold a password. GraphQL has one URL for all.
void read_request(const Item& request, Stub& stub) {
  static const RE2 url(R"((?i)(https?://)(?:[^/?#@]*@)?([^/?#]+)([^#]*).*)");
  static const RE2 operation(R"re(("operationName"\s*:\s*"\w+"))re");
  std::string scheme;
  std::string host;
  std::string target;
  if (!RE2::FullMatch(request.at("url").text(), url, &scheme, &host, &target)) return;
  stub.request = {{Part::method, Test::equals, request.at("method").filled_text()},
                  {Part::address, Test::equals, usual_form(scheme + host)},
                  target_matcher(target.starts_with('/') ? target : "/" + target)};
  const Item* sent = request.find("postData");
  if (std::string name;
      sent != nullptr && RE2::PartialMatch(text_at(*sent, "text"), operation, &name))
    stub.request.push_back({Part::body, Test::contains, name});
}

// False for one that failed, that only a client with a cache could use, or whose body was not kept.
bool read_response(const Item& response, Stub& stub) {
  constexpr int not_modified = 304;
  stub.status = response.at("status").integer(-1, 999);
  if (stub.status < least_http_status || stub.status > most_http_status ||
      stub.status == not_modified)
    return false;
  for (const Item& header : response.items_at("headers")) {
    const std::string& name = header.at("name").text();
    // The file holds the body decoded. Names with a colon are HTTP/2's own.
    if (name.starts_with(':') || absl::EqualsIgnoreCase(name, "content-encoding")) continue;
    for (const absl::string_view value : absl::StrSplit(header.at("value").text(), '\n'))
      add_header(name, std::string(value), header, stub);
  }
  const Item& content = response.at("content");
  const Item* text = content.find("text");
  if (text == nullptr) return number_in(text_at(content, "size")).value_or(0) <= 0;
  stub.body = text_at(content, "encoding") == "base64" ? bytes_in_base64(*text) : text->text();
  return true;
}

}  // namespace

void read_har(const std::filesystem::path& path, Config& config) {
  Allowance allowance = Allowance::for_answers();
  const Item root = parse_json(allowance.read(path), path, allowance);
  const Item& entries = root.at("log").at("entries");
  std::vector<Stub> stubs;
  for (const Item& entry : entries.items()) {
    Stub stub{.origin = entry.place};
    read_request(entry.at("request"), stub);
    if (!stub.request.empty() && read_response(entry.at("response"), stub))
      stubs.push_back(std::move(stub));
  }
  if (stubs.empty()) entries.fail("there is no answer here; save the file with its content");
  // A request that was made again gets its answers in their order, and then the last one for ever.
  std::set<std::string> later;
  for (Stub& stub : std::views::reverse(stubs)) {
    std::string request;
    for (const RequestMatcher& matcher : stub.request) request += matcher.value + '\n';
    if (!later.insert(request).second) stub.times = 1;
  }
  for (Stub& stub : stubs) config.add(std::move(stub));
}

}  // namespace capuchin
