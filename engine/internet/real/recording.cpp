#include <fmt/core.h>
#include <re2/re2.h>

#include <ranges>

#include "base/hash.h"
#include "base/text.h"
#include "base/version.h"
#include "internet/endpoint.h"
#include "internet/json_text.h"
#include "internet/real/real_servers.h"

namespace capuchin {
namespace {

// A shorter one would be found in harmless texts.
constexpr std::size_t least_credential = 8;

constexpr std::string_view secret_name =
    R"([\w.-]*(?:token|secret|password|passwd|api[_-]?key|authorization|cookie|session|signature|credential)[\w-]*|pwd|key|appid|auth|jwt|sig|sid)";

bool names_a_secret(const std::string& name) {
  static const RE2 pattern(fmt::format("(?i){}", secret_name));
  return RE2::FullMatch(name, pattern);
}

Json har_headers(const std::vector<HttpHeader>& headers) {
  Json all = Json::array();
  for (const auto& [name, value] : headers) all.push_back({{"name", name}, {"value", value}});
  return all;
}

Json har_content(const Reply& reply) {
  const bool is_text = is_utf8(reply.body);
  Json content{{"size", reply.body.size()},
               {"mimeType", HttpRequest{.headers = reply.headers}.header("content-type")},
               {"text", is_text ? reply.body : base64(as_bytes(reply.body))}};
  if (!is_text) content["encoding"] = "base64";
  return content;
}

}  // namespace

RequestMatcher target_matcher(const std::string& target) {
  using enum RequestMatcher::Test;
  if (target.find(redaction) == std::string::npos)
    return {RequestMatcher::Part::target, equals, target};
  return {RequestMatcher::Part::target, matches,
          replaced(RE2::QuoteMeta(target), redaction, "[^&/]*")};
}

// A credential may turn up again under any name.
void RealServers::note_credentials(const HttpRequest& request, const Reply& reply) {
  Parameters named = endpoint_of(request, {}).parameters;
  std::ranges::move(endpoint_of({.target = "/", .body = reply.body}, {}).parameters,
                    std::back_inserter(named));
  for (const auto* headers : {&request.headers, &reply.headers}) {
    for (const auto& [name, value] : *headers) {
      const std::string first = value.substr(0, value.find(';'));
      named.emplace_back(name, first.substr(first.find_first_of(" =") + 1));
    }
  }
  for (const auto& [name, value] : named) {
    if (names_a_secret(name) && value.size() >= least_credential) credentials_.insert(value);
  }
}

std::string RealServers::redacted(std::string text) const {
  static const RE2 in_json(
      fmt::format(R"re((?i)("(?:{})"\s*:\s*")(?:[^"\\]|\\.)*)re", secret_name));
  static const RE2 in_query(fmt::format(R"re((?i)((?:^|[?&;])(?:{})=)[^&;#"'\s]*)re", secret_name));
  static const RE2 web_token(R"(()eyJ[\w-]+\.[\w-]+\.[\w-]*)");
  if (!is_utf8(text)) return text;
  const std::scoped_lock lock(mutex_);
  for (const std::string& credential : std::views::reverse(credentials_))
    text = replaced(text, credential, redaction);
  for (const RE2* pattern : {&in_json, &in_query, &web_token})
    RE2::GlobalReplace(&text, *pattern, fmt::format("\\1{}", redaction));
  return secrets_.masked(text);
}

Reply RealServers::without_secrets(Reply reply) const {
  for (auto& [name, value] : reply.headers) {
    const std::size_t kept = RE2::FullMatch(name, "(?i)set-cookie") ? value.find('=') + 1 : 0;
    value = names_a_secret(name) ? value.substr(0, kept) + std::string(redaction) : redacted(value);
  }
  reply.body = redacted(std::move(reply.body));
  return reply;
}

// Of what was sent, only what tells the requests apart is written.
std::string RealServers::har() const {
  const std::scoped_lock lock(mutex_);
  Json entries = Json::array();
  for (const auto& [request, whole_reply] : entries_) {
    const Reply reply = without_secrets(whole_reply);
    const Json common{{"httpVersion", "HTTP/1.1"},
                      {"cookies", Json::array()},
                      {"headersSize", -1},
                      {"bodySize", -1}};
    Json sent{{"method", request.method},
              {"url", request.address + redacted(request.target)},
              {"headers", Json::array()},
              {"queryString", Json::array()}};
    if (const std::string name = text_at(json_in(request.body), "operationName"); !name.empty())
      sent["postData"] = {{"mimeType", "application/json"},
                          {"text", text_of({{"operationName", name}})}};
    Json received{{"status", reply.status},
                  {"statusText", ""},
                  {"headers", har_headers(reply.headers)},
                  {"content", har_content(reply)},
                  {"redirectURL", ""}};
    sent.update(common);
    received.update(common);
    entries.push_back({{"startedDateTime", "2025-06-11T10:00:00Z"},
                       {"time", 0},
                       {"request", sent},
                       {"response", received},
                       {"cache", Json::object()},
                       {"timings", {{"send", 0}, {"wait", 0}, {"receive", 0}}}});
  }
  const Json creator{{"name", "Capuchin"}, {"version", program_version()}};
  const Json root{{"log", {{"version", "1.2"}, {"creator", creator}, {"entries", entries}}}};
  return root.dump(2, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace) + "\n";
}

}  // namespace capuchin
