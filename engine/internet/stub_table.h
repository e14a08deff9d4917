#pragma once

#include <map>
#include <memory>
#include <vector>

#include "internet/message.h"
#include "model/servers/stub.h"

namespace re2 {
class RE2;
}

namespace capuchin {

// Why the matcher could never work, as a regular expression that is none. Empty if it can.
std::string problem_with(const RequestMatcher& matcher);
// Those of this machine's own names that the stubs answer for. No others are simulated.
std::vector<std::string> loopback_hosts_in(const std::vector<Stub>& stubs);

// Chooses the stub for each request, and counts their uses.
class StubTable {
 public:
  // They are in the order of their ranks, and must outlive it.
  explicit StubTable(const std::vector<Stub>& stubs);

  // Null if no stub matches.
  const Stub* answer(const HttpRequest& request);
  std::vector<Stub> used() const;
  void forget_uses() { uses_.clear(); }

 private:
  bool holds(const RequestMatcher& matcher, const HttpRequest& request);

  const std::vector<Stub>& stubs_;
  std::map<std::size_t, std::uint32_t> uses_;  // by index
  std::map<const RequestMatcher*, std::shared_ptr<const re2::RE2>> expressions_;
};

}  // namespace capuchin
