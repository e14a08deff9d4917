#include "internet/internet.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include "model/addresses.h"

namespace capuchin {
namespace {

constexpr std::uint32_t handshake_millis = 10;
constexpr std::uint32_t answer_millis = 50;
constexpr char tls_handshake_record = 22;
// The worker does not say when the app closes a connection, so the oldest are dropped.
constexpr std::size_t max_connections = 256;
constexpr std::size_t max_unanswered_bytes = 128 << 20;

std::string address_of(const std::string& host, std::uint32_t port, bool is_secure) {
  const bool is_usual = port == (is_secure ? 443 : 80);
  return fmt::format("{}://{}{}", is_secure ? "https" : "http",
                     host.find(':') == std::string::npos ? host : "[" + host + "]",
                     is_usual ? "" : fmt::format(":{}", port));
}

}  // namespace

void SimulatedInternet::reset(const Sequence& start) {
  connections_.clear();
  servers_.reset(start);
}

SimulatedInternet::Connection* SimulatedInternet::connection_for(const Traffic& traffic) {
  std::size_t held = traffic.bytes.size();
  for (const auto& [number, each] : connections_) held += each.unanswered_bytes;
  if (held > max_unanswered_bytes) return nullptr;
  if (const auto known = connections_.find(traffic.connection); known != connections_.end())
    return &known->second;
  servers_.inventor().note_host(traffic.host);
  constexpr std::size_t longest_host = 253;
  if (traffic.host.size() > longest_host || !is_host(traffic.host)) return nullptr;
  if (connections_.size() == max_connections) connections_.erase(connections_.begin());
  Connection& opened = connections_[traffic.connection];
  opened.host = absl::AsciiStrToLower(traffic.host);
  if (traffic.bytes.starts_with(tls_handshake_record)) opened.tls = authority_.accept(opened.host);
  opened.address = address_of(opened.host, traffic.port, opened.tls != nullptr);
  return &opened;
}

Delivery SimulatedInternet::serve(Connection& connection, std::string bytes) {
  constexpr std::string_view http2_preface = "PRI ";
  connection.unanswered_bytes += bytes.size();
  if (connection.tls) bytes = connection.tls->decrypt(bytes);
  if (!connection.session) {
    bytes = connection.first_bytes += bytes;
    const auto open = bytes.starts_with(http2_preface) ? http2_session : http1_session;
    if (bytes.size() >= http2_preface.size()) {
      connection.session = open([this, address = connection.address](HttpRequest request) {
        request.address = address;
        return servers_.answer(request);
      });
    }
  }
  Delivery delivery = connection.session ? connection.session->receive(bytes) : Delivery();
  delivery.delay_millis += connection.session ? answer_millis : handshake_millis;
  if (!delivery.bytes.empty()) connection.unanswered_bytes = 0;
  servers_.inventor().add_watch(delivery);
  if (!connection.tls) return delivery;
  if (!delivery.bytes.empty()) connection.tls->encrypt(delivery.bytes);
  delivery.bytes = connection.tls->take_output();
  if (connection.session) return delivery;
  // A refusal of the key tells the pin, so it must be seen.
  delivery.watches = true;
  delivery.pin = servers_.inventor().pin_for(connection.host);
  if (!delivery.pin.empty()) delivery.key_digest = connection.tls->key_digest(delivery.pin.size());
  return delivery;
}

Delivery SimulatedInternet::receive(const Traffic& traffic, Limits& limits) {
  Delivery delivery{.delay_millis = answer_millis, .closes = true};
  if (Connection* connection = connection_for(traffic)) {
    const bool is_shaking_hands = connection->tls && !connection->tls->is_established();
    try {
      delivery = serve(*connection, traffic.bytes);
    } catch (const ProtocolError&) {
      limits.add(is_shaking_hands && !connection->tls->is_established()
                     ? LimitKind::untrusted_server
                     : LimitKind::not_http,
                 connection->host);
    }
  }
  if (delivery.closes) connections_.erase(traffic.connection);
  return delivery;
}

}  // namespace capuchin
