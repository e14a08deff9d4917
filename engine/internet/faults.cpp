#include "internet/faults.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "internet/json_text.h"

namespace capuchin {
namespace {

using Kind = Fault::Kind;

constexpr int unauthorized = 401;
constexpr int too_many_requests = 429;
constexpr int internal_error = 500;
// Longer than any client waits.
constexpr std::uint32_t silence_millis = 300'000;

Reply page(int status, std::string_view title) {
  return {status,
          {{"Content-Type", "text/html"}},
          fmt::format("<html><head><title>{0}</title></head><body><h1>{0}</h1></body></html>\n",
                      title)};
}

// A proxy before any server may give a page. The server's own refusals have the usual keys.
Reply refusal(int status) {
  if (status >= internal_error) return page(status, fmt::format("{} Server Error", status));
  const char* reason = status == unauthorized ? "The token has expired" : "Try again later";
  Reply reply = Reply::json(text_of({{"error", reason},
                                     {"message", reason},
                                     {"detail", reason},
                                     {"code", status},
                                     {"status", status}}),
                            status);
  if (status == too_many_requests) reply.headers.push_back({"Retry-After", "30"});
  return reply;
}

bool has_credentials(const HttpRequest& request) {
  static const RE2 credential("(?i)authorization|cookie|.*token");
  const auto is_one = [](const auto& each) {
    const auto& [name, value] = each;
    return RE2::FullMatch(name, credential);
  };
  return std::ranges::any_of(request.headers, is_one) ||
         std::ranges::any_of(request.query(), is_one);
}

bool is_search_or_feed(const HttpRequest& request) {
  static const RE2 word(
      R"((?i)[/.](search|find|feed|timeline|notifications|messages|comments)\b|[?&](q|query|search|keyword|term)=)");
  return RE2::PartialMatch(request.target, word);
}

std::optional<std::string> main_list_in(const Json& json, int depth = 0) {
  static const RE2 main(
      "(?i)data|results?|items|list|hits|articles|posts|entries|records|docs|content|search|feed|"
      "response|messages|comments|notifications");
  if (json.is_array()) return json.empty() ? std::nullopt : std::optional("");
  if (!json.is_object() || depth == 2) return std::nullopt;
  for (const auto& [key, value] : json.items()) {
    if (!RE2::FullMatch(key, main)) continue;
    if (const auto inner = main_list_in(value, depth + 1)) return "/" + key + *inner;
  }
  return std::nullopt;
}

bool edit(const Fault& fault, std::string& body) {
  Json json = json_in(body);
  try {
    const Json::json_pointer field(fault.field);
    if (json.is_discarded() || !json.contains(field)) return false;
    if (fault.kind != Kind::omission) {
      json[field] = fault.kind == Kind::value ? json_in(fault.value) : Json::array();
    } else if (!field.empty() && json[field.parent_pointer()].is_object()) {
      json[field.parent_pointer()].erase(field.back());
    }
  } catch (const Json::exception&) {
    return false;  // the pointer has an index that no list can have
  }
  body = text_of(json);
  return true;
}

}  // namespace

std::optional<Reply> reply_for(const Fault& fault) {
  switch (fault.kind) {
    case Kind::status:
      return refusal(fault.status);
    case Kind::unreachable:
      return Reply{.end = Reply::End::closed};
    case Kind::timeout:
      return Reply{.delay_millis = silence_millis, .end = Reply::End::closed};
    case Kind::portal:
      return page(least_http_status, "Sign in to this network");
    default:
      return std::nullopt;
  }
}

bool apply(const Fault& fault, Reply& reply) {
  switch (fault.kind) {
    case Kind::cut_body:
      if (reply.end == Reply::End::whole) reply.end = Reply::End::cut;
      return true;
    case Kind::slow:
    case Kind::overtaken:
      reply.delay_millis += slow_answer_millis;
      return true;
    case Kind::empty_list:
    case Kind::value:
    case Kind::omission:
      return edit(fault, reply.body);
    default:
      return false;
  }
}

std::vector<Fault> faults_for(const HttpRequest& request, const Endpoint& endpoint,
                              const Reply& reply, const std::vector<Fault>& edits) {
  constexpr std::size_t early_edits = 2;
  std::vector<Fault> faults{{Kind::status, internal_error}, {Kind::slow}, {Kind::unreachable}};
  if (endpoint.is_picture || reply.conversation) return faults;
  // TLS keeps a portal's page from the app.
  if (request.address.starts_with("http:")) faults.push_back({Kind::portal});
  if (const auto list = main_list_in(json_in(reply.body))) {
    faults.push_back(is_search_or_feed(request)
                         ? Fault{.kind = Kind::empty_list, .field = *list}
                         : Fault{.kind = Kind::value, .field = *list, .value = "[]"});
  }
  const auto later =
      edits.begin() + static_cast<std::ptrdiff_t>(std::min(edits.size(), early_edits));
  faults.insert(faults.end(), edits.begin(), later);
  if (has_credentials(request)) faults.push_back({Kind::status, unauthorized});
  faults.insert(
      faults.end(),
      {{Kind::timeout}, {Kind::cut_body}, {Kind::overtaken}, {Kind::status, too_many_requests}});
  faults.insert(faults.end(), later, edits.end());
  return faults;
}

}  // namespace capuchin
