#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "execute/trace.h"
#include "model/servers/exchange.h"

namespace capuchin {

// What exploring has seen of the app's requests. Thread-safe.
class RequestLog {
 public:
  struct Endpoint {
    std::string name;
    Trace way;  // the shortest whose last step makes the request; empty if the start does
    std::shared_ptr<const std::vector<Fault>> faults;
  };

  // The trace's last step has led to the exchanges.
  void add(const std::vector<Exchange>& exchanges, const Trace& trace);

  std::vector<EndpointUse> uses() const;
  // Those that a user's steps lead to, in the order found.
  std::vector<std::shared_ptr<const Endpoint>> endpoints() const;

 private:
  mutable std::mutex mutex_;
  std::vector<EndpointUse> uses_;
  std::vector<std::shared_ptr<const Endpoint>> endpoints_;
};

}  // namespace capuchin
