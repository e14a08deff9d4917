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

void SimulatedInternet::reset() {
  connections_.clear();
  stubs_.forget_uses();
}

SimulatedInternet::Connection* SimulatedInternet::connection_for(const Traffic& traffic) {
  std::size_t held = traffic.bytes.size();
  for (const auto& [number, each] : connections_) held += each.unanswered_bytes;
  if (held > max_unanswered_bytes) return nullptr;
  if (const auto known = connections_.find(traffic.connection); known != connections_.end())
    return &known->second;
  constexpr std::size_t longest_host = 253;
  if (traffic.host.size() > longest_host || !is_host(traffic.host)) return nullptr;
  if (connections_.size() == max_connections) connections_.erase(connections_.begin());
  Connection& opened = connections_[traffic.connection];
  opened.host = absl::AsciiStrToLower(traffic.host);
  opened.port = traffic.port;
  if (traffic.bytes.starts_with(tls_handshake_record)) opened.tls = authority_.accept(opened.host);
  return &opened;
}

Delivery SimulatedInternet::serve(Connection& connection, std::string_view bytes, Limits& limits) {
  TlsSession* tls = connection.tls.get();
  Delivery delivery{.delay_millis = handshake_millis};
  connection.unanswered_bytes += bytes.size();
  for (HttpRequest& request :
       connection.reader.read(tls != nullptr ? tls->decrypt(bytes) : std::string(bytes))) {
    connection.unanswered_bytes = 0;
    request.address = address_of(connection.host, connection.port, tls != nullptr);
    const Stub* stub = stubs_.answer(request);
    delivery.delay_millis = answer_millis + (stub != nullptr ? stub->delay_millis : 0);
    delivery.closes = stub == nullptr || !request.keeps_alive;
    if (stub != nullptr) {
      delivery.bytes += http_response(*stub, request);
    } else {
      limits.add(LimitKind::no_answer,
                 fmt::format("{} {} at {}", request.method, request.path(), connection.host));
    }
    if (delivery.closes) break;
  }
  if (tls == nullptr) return delivery;
  if (!delivery.bytes.empty()) tls->encrypt(delivery.bytes);
  delivery.bytes = tls->take_output();
  return delivery;
}

Delivery SimulatedInternet::receive(const Traffic& traffic, Limits& limits) {
  Delivery delivery{.delay_millis = answer_millis, .closes = true};
  if (Connection* connection = connection_for(traffic)) {
    const bool is_shaking_hands = connection->tls && !connection->tls->is_established();
    try {
      delivery = serve(*connection, traffic.bytes, limits);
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
