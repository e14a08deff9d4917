#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "internet/stub_table.h"
#include "internet/tls.h"
#include "model/limits.h"

namespace capuchin {

// What the app has written to a socket.
struct Traffic {
  std::uint64_t connection = 0;  // later ones have higher numbers
  std::string host;              // only with a connection's first bytes
  std::uint32_t port = 0;
  std::string bytes;
};

// What the server sends back.
struct Delivery {
  std::string bytes;
  std::uint32_t delay_millis = 0;  // of virtual time
  bool closes = false;
};

// All the servers that one phone can reach. A request that no stub matches gets its connection
// closed, which any server may do, and is counted as a limit.
class SimulatedInternet {
 public:
  // The stubs must outlive it.
  explicit SimulatedInternet(const std::vector<Stub>& stubs) : stubs_(stubs) {}

  const Authority& authority() const { return authority_; }

  // For a fresh install.
  void reset();
  // The traffic is not trusted.
  Delivery receive(const Traffic& traffic, Limits& limits);
  // Since the last reset, in the order of their ranks.
  std::vector<Stub> stubs_used() const { return stubs_.used(); }

 private:
  struct Connection {
    std::string host;
    std::uint32_t port = 0;
    std::unique_ptr<TlsSession> tls;
    HttpReader reader;
    std::size_t unanswered_bytes = 0;
  };

  Connection* connection_for(const Traffic& traffic);
  Delivery serve(Connection& connection, std::string_view bytes, Limits& limits);

  StubTable stubs_;
  Authority authority_;
  std::map<std::uint64_t, Connection> connections_;
};

}  // namespace capuchin
