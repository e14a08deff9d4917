#pragma once

#include <memory>
#include <optional>

#include "internet/message.h"

namespace capuchin {

class Accounts;
class Documents;
class Tree;

// Simulates Firebase for one install. Its databases begin empty, and have no rules.
class GoogleServices {
 public:
  // Nothing for a request to another service.
  std::optional<Reply> answer(const HttpRequest& request);

 private:
  std::shared_ptr<Accounts> accounts_;
  std::shared_ptr<Tree> tree_;
  std::shared_ptr<Documents> documents_;
};

// Each makes the state that it is given, if that is null.
Reply answer_for_auth(const HttpRequest& request, std::shared_ptr<Accounts>& accounts);
Reply answer_for_database(const HttpRequest& request, std::shared_ptr<Tree>& tree);
Reply answer_for_firestore(const HttpRequest& request, std::shared_ptr<Documents>& documents);

// Whether it goes to one of Google's servers for analytics, crash reports or ads.
bool is_telemetry(const HttpRequest& request);
// Whether the real service would give data of the team's own, which the simulation lacks.
bool holds_the_teams_data(const HttpRequest& request);

}  // namespace capuchin
