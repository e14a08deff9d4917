#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "model/servers/stub.h"

namespace capuchin {

using Parameters = std::vector<std::pair<std::string, std::string>>;

// Of a query or a form, decoded.
Parameters parameters_in(std::string_view text);
std::string url_decoded(std::string_view text);

// A message on a WebSocket is a request with this method, and with the socket's URL.
constexpr std::string_view websocket_method = "WS";

struct HttpRequest {
  std::string method;
  std::string address;  // scheme://host, with the port unless it is the scheme's own
  std::string target;
  std::vector<HttpHeader> headers;
  std::string body;

  std::string_view host() const;  // with the port
  std::string_view path() const { return std::string_view(target).substr(0, target.find('?')); }
  Parameters query() const;
  // Empty if there is none.
  std::string header(std::string_view name) const;
  bool opens_websocket() const;
  bool opens_grpc() const { return header("content-type").starts_with("application/grpc"); }
};

// The server's side of a WebSocket or of a gRPC call.
class Conversation {
 public:
  virtual ~Conversation() = default;

  virtual void receive(const std::string& message) = 0;

  std::vector<std::string> outbox;  // the session empties it
  bool is_over = false;
};

struct Reply {
  enum class End : std::uint8_t {
    whole,
    cut,     // the connection is closed in the middle of the body
    closed,  // before any answer
  };

  int status = 200;
  std::vector<HttpHeader> headers;
  std::string body;
  std::uint32_t delay_millis = 0;  // beyond the usual
  End end = End::whole;
  std::shared_ptr<Conversation> conversation;  // in place of a body

  static Reply json(std::string body, int status = 200) {
    return {status, {{"Content-Type", "application/json; charset=utf-8"}}, std::move(body)};
  }
};

// What a server sends back for the app's bytes.
struct Delivery {
  std::string bytes;
  std::uint32_t delay_millis = 0;  // of virtual time
  bool closes = false;
  // These are as protocol/worker.proto describes them.
  bool watches = false;
  std::vector<std::string> values;
  std::string key_digest;
  std::string pin;
};

}  // namespace capuchin
