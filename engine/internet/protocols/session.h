#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "base/error.h"
#include "internet/message.h"

namespace capuchin {

// The client has broken the protocol, or speaks another.
class ProtocolError : public Error {
 public:
  using Error::Error;
};

// The server's end of one connection, inside its TLS.
class Session {
 public:
  virtual ~Session() = default;

  // The delay is that beyond the usual. Throws ProtocolError.
  virtual Delivery receive(std::string_view bytes) = 0;
};

// It is given requests without their address.
using Responder = std::function<Reply(HttpRequest)>;

constexpr std::size_t max_request_bytes = 32 << 20;

std::unique_ptr<Session> http1_session(Responder responder);
std::unique_ptr<Session> http2_session(Responder responder);
// After the handshake.
std::unique_ptr<Session> websocket_session(std::shared_ptr<Conversation> conversation);

// Whether the header tells how an answer once travelled. It now travels in one piece.
bool is_framing(const std::string& name);

}  // namespace capuchin
