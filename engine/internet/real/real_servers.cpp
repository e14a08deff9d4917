#include "internet/real/real_servers.h"

#include <absl/strings/match.h>
#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "base/error.h"
#include "internet/real/http_client.h"

namespace capuchin {
namespace {

constexpr std::size_t max_entries = 5000;

}  // namespace

// A target that is no path could name another host, as "@other.example/" would.
bool RealServers::takes(const HttpRequest& request) const {
  std::string host(request.host());
  RE2::Replace(&host, R"(:\d+$)", "");
  return request.target.starts_with('/') && request.method != websocket_method &&
         !request.opens_websocket() && !request.opens_grpc() &&
         std::ranges::any_of(hosts_, [&](const std::string& name) {
           return absl::EqualsIgnoreCase(name, host) || "[" + name + "]" == host;
         });
}

Reply RealServers::pass_on(const HttpRequest& request) {
  try {
    Reply reply = fetch(request);
    note(request, reply);
    return reply;
  } catch (const Error& error) {
    const std::scoped_lock lock(mutex_);
    failure_ = fmt::format("{}: {}", request.address, error.what());
    return {.end = Reply::End::closed};
  }
}

void RealServers::note(const HttpRequest& request, const Reply& reply) {
  const std::scoped_lock lock(mutex_);
  note_credentials(request, reply);
  const std::string whole =
      fmt::format("{} {}{} {}", request.method, request.address, request.target, request.body);
  if (entries_.size() < max_entries && requests_.insert(whole).second)
    entries_.push_back({request, reply});
}

bool RealServers::has_answers() const {
  const std::scoped_lock lock(mutex_);
  return !entries_.empty();
}

std::optional<std::string> RealServers::failure() const {
  const std::scoped_lock lock(mutex_);
  return failure_;
}

}  // namespace capuchin
