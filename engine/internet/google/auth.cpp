#include <fmt/core.h>

#include <map>

#include "base/fingerprint.h"
#include "internet/endpoint.h"
#include "internet/google/services.h"
#include "internet/invention/values.h"
#include "internet/json_text.h"

namespace capuchin {

// Firebase Auth. Any password opens the account of its address. A user's id is also their refresh
// token, and the end of their ID token.
class Accounts {
 public:
  Json answer(const HttpRequest& request) {
    std::map<std::string, std::string> sent;
    for (auto& [name, value] : endpoint_of(request, {}).parameters) sent[name] = std::move(value);
    const std::string_view path = request.path();
    const std::string_view operation = path.substr(path.find_last_of("/:") + 1);
    std::string id = sent["idToken"].substr(sent["idToken"].rfind('.') + 1);
    if (operation == "token") {
      id = sent["refreshToken"] + sent["refresh_token"];
      return {{"access_token", token_of(id)}, {"id_token", token_of(id)}, {"refresh_token", id},
              {"expires_in", "3600"},         {"token_type", "Bearer"},   {"user_id", id}};
    }
    if (operation == "getAccountInfo" || operation == "lookup")
      return {{"users", Json::array({user(id)})}};
    if (operation == "setAccountInfo" || operation == "update") {
      for (const char* key : {"displayName", "email", "photoUrl"}) {
        if (sent.contains(key)) user(id)[key] = sent[key];
      }
      return session_of(id, false);
    }
    if (operation == "verifyAssertion" || operation == "signInWithIdp")
      return sign_in("user@example.com", "google.com");
    if (operation.starts_with("verify") || operation.starts_with("sign"))
      return sign_in(sent["email"], "password");
    if (operation == "sendVerificationCode") return {{"sessionInfo", "simulated"}};
    return Json::object();
  }

 private:
  Json& user(const std::string& id) {
    const std::string now = std::to_string(start_seconds * 1000);
    return users_.try_emplace(id, Json{{"localId", id}, {"createdAt", now}, {"lastLoginAt", now}})
        .first->second;
  }

  std::string token_of(const std::string& id) {
    const std::string provider = user(id).contains("email") ? "password" : "anonymous";
    const std::string token = web_token(text_of({{"user_id", id},
                                                 {"sub", id},
                                                 {"email", text_at(user(id), "email")},
                                                 {"firebase", {{"sign_in_provider", provider}}}}));
    return token.substr(0, token.rfind('.') + 1) + id;
  }

  Json session_of(const std::string& id, bool is_new) {
    Json session = user(id);
    session.update({{"idToken", token_of(id)},
                    {"refreshToken", id},
                    {"expiresIn", "3600"},
                    {"registered", true},
                    {"isNewUser", is_new}});
    return session;
  }

  // Without an address, the user is anonymous.
  Json sign_in(const std::string& email, const std::string& provider) {
    const std::string id = fmt::format("user{:016x}", fingerprint(email));
    const bool is_new = !users_.contains(id);
    if (is_new && !email.empty()) {
      Json profile{
          {"email", email}, {"providerId", provider}, {"federatedId", email}, {"rawId", email}};
      if (provider != "password")
        profile.update({{"displayName", "Sample User"}, {"photoUrl", picture_url(1)}});
      user(id).update(profile);
      user(id).update({{"emailVerified", true}, {"providerUserInfo", Json::array({profile})}});
    }
    return session_of(id, is_new);
  }

  std::map<std::string, Json> users_;
};

Reply answer_for_auth(const HttpRequest& request, std::shared_ptr<Accounts>& accounts) {
  if (!accounts) accounts = std::make_shared<Accounts>();
  return Reply::json(text_of(accounts->answer(request)));
}

}  // namespace capuchin
