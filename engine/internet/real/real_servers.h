#pragma once

#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "internet/message.h"
#include "model/secrets.h"

namespace capuchin {

// Passes requests on to the hosts that the user has named, and notes their answers. Thread-safe.
class RealServers {
 public:
  RealServers(std::vector<std::string> hosts, Secrets secrets)
      : hosts_(std::move(hosts)), secrets_(std::move(secrets)) {}

  bool takes(const HttpRequest& request) const;
  // A failure closes the connection.
  Reply pass_on(const HttpRequest& request);
  void note(const HttpRequest& request, const Reply& reply);

  Reply without_secrets(Reply reply) const;
  std::string redacted(std::string text) const;

  // The first answer to each request, without secrets.
  std::string har() const;
  bool has_answers() const;
  // Why the last request that failed did so.
  std::optional<std::string> failure() const;

 private:
  struct Entry {
    HttpRequest request;
    Reply reply;
  };

  void note_credentials(const HttpRequest& request, const Reply& reply);

  std::vector<std::string> hosts_;
  Secrets secrets_;
  mutable std::recursive_mutex mutex_;
  std::vector<Entry> entries_;
  std::set<std::string> requests_;
  std::set<std::string> credentials_;  // that were seen in any request or answer
  std::optional<std::string> failure_;
};

// What stands for a secret in a recording.
constexpr std::string_view redaction = "REDACTED";

// For a target that may have redactions, each of which matches any value.
RequestMatcher target_matcher(const std::string& target);

}  // namespace capuchin
