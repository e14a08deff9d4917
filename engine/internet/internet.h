#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include "internet/protocols/session.h"
#include "internet/protocols/tls.h"
#include "internet/servers.h"
#include "model/limits.h"

namespace capuchin {

// What the app has written to a socket.
struct Traffic {
  std::uint64_t connection = 0;  // later ones have higher numbers
  std::string host;              // only with a connection's first bytes
  std::uint32_t port = 0;
  std::string bytes;
};

// The connections of one phone to its servers.
class SimulatedInternet {
 public:
  explicit SimulatedInternet(std::shared_ptr<const AnswerSources> sources)
      : servers_(std::move(sources)) {}

  const Authority& authority() const { return authority_; }
  Servers& servers() { return servers_; }

  // For a fresh install.
  void reset(const Sequence& start);
  // The traffic is not trusted.
  Delivery receive(const Traffic& traffic, Limits& limits);

 private:
  struct Connection {
    std::string host;
    std::string address;
    std::unique_ptr<TlsSession> tls;
    std::string first_bytes;  // until they tell the protocol
    std::unique_ptr<Session> session;
    std::size_t unanswered_bytes = 0;
  };

  Connection* connection_for(const Traffic& traffic);
  Delivery serve(Connection& connection, std::string bytes);

  Servers servers_;
  Authority authority_;
  std::map<std::uint64_t, Connection> connections_;
};

}  // namespace capuchin
