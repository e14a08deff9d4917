#include "internet/google/services.h"

#include <re2/re2.h>

#include "internet/invention/values.h"
#include "internet/json_text.h"

namespace capuchin {
namespace {

constexpr std::string_view remote_config_host = "firebaseremoteconfig.googleapis.com";

Reply answer_for_installations(const HttpRequest& request) {
  const Json token{{"token", web_token("{}")}, {"expiresIn", "604800s"}};
  if (request.path().ends_with(":generate")) return Reply::json(text_of(token));
  // The SDK has sent its own id, but compressed.
  return Reply::json(text_of({{"name", "installations/simulated"},
                              {"fid", "cSimulatedInstallation"},
                              {"refreshToken", "simulated"},
                              {"authToken", token}}));
}

// The app's own defaults then hold.
Reply answer_for_remote_config() {
  Reply reply = Reply::json(R"({"state":"NO_TEMPLATE","templateVersion":"1"})");
  reply.headers.push_back({"ETag", "simulated"});
  return reply;
}

}  // namespace

bool is_telemetry(const HttpRequest& request) {
  static const RE2 hosts(
      R"((.*\.)?(crashlytics\.com|app-measurement\.com|app-analytics-services\.com|doubleclick\.net|googlesyndication\.com|googleadservices\.com|google-analytics\.com)|(firebaselogging|crashlyticsreports|firebaseremoteconfigrealtime).*\.googleapis\.com)");
  return RE2::FullMatch(std::string(request.host()), hosts);
}

bool holds_the_teams_data(const HttpRequest& request) {
  return request.opens_websocket() || request.opens_grpc() || request.host() == remote_config_host;
}

std::optional<Reply> GoogleServices::answer(const HttpRequest& request) {
  constexpr int not_found = 404;
  const std::string_view host = request.host();
  if (is_telemetry(request)) return Reply{.status = not_found};
  if (host == "firebaseinstallations.googleapis.com") return answer_for_installations(request);
  if (host == remote_config_host) return answer_for_remote_config();
  if (host == "securetoken.googleapis.com" || host == "identitytoolkit.googleapis.com" ||
      (host == "www.googleapis.com" && request.target.starts_with("/identitytoolkit/")))
    return answer_for_auth(request, accounts_);
  if (request.opens_websocket() && request.path() == "/.ws")
    return answer_for_database(request, tree_);
  if (request.opens_grpc() && request.target.starts_with("/google.firestore.v1.Firestore/"))
    return answer_for_firestore(request, documents_);
  return std::nullopt;
}

}  // namespace capuchin
