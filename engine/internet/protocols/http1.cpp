#include <absl/strings/match.h>
#include <fmt/core.h>
#include <openssl/sha.h>

#include <array>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

#include "base/hash.h"
#include "internet/protocols/session.h"

namespace capuchin {
namespace {

namespace http = boost::beast::http;

constexpr std::uint32_t max_header_bytes = 64 << 10;

HttpRequest request_of(http::request<http::string_body> message) {
  HttpRequest request{.method = std::string(message.method_string()),
                      .target = std::string(message.target()),
                      .body = std::move(message.body())};
  for (const auto& field : message)
    request.headers.push_back({std::string(field.name_string()), std::string(field.value())});
  return request;
}

std::string switch_to_websocket(const HttpRequest& request) {
  const std::string key =
      request.header("sec-websocket-key") + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
  std::array<std::uint8_t, SHA_DIGEST_LENGTH> digest{};
  SHA1(as_bytes(key).data(), key.size(), digest.data());
  return fmt::format(
      "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
      "Sec-WebSocket-Accept: {}\r\n\r\n",
      base64(digest));
}

std::string response_text(const Reply& reply, const HttpRequest& request, bool keeps_alive) {
  const auto status = static_cast<http::status>(reply.status);
  std::string text =
      fmt::format("HTTP/1.1 {} {}\r\n", reply.status, std::string(http::obsolete_reason(status)));
  for (const auto& [name, value] : reply.headers) {
    if (!is_framing(name)) text += fmt::format("{}: {}\r\n", name, value);
  }
  if (!keeps_alive) text += "Connection: close\r\n";
  if (status == http::status::no_content || status == http::status::not_modified)
    return text + "\r\n";
  text += fmt::format("Content-Length: {}\r\n\r\n", reply.body.size());
  if (request.method == "HEAD") return text;
  return text + reply.body.substr(0, reply.body.size() / (reply.end == Reply::End::cut ? 2 : 1));
}

class Http1Session : public Session {
 public:
  explicit Http1Session(Responder responder) : responder_(std::move(responder)) {}

  Delivery receive(std::string_view bytes) override {
    Delivery delivery;
    unread_ += bytes;
    while (!websocket_ && !delivery.closes && !unread_.empty() && parse(delivery)) continue;
    if (!websocket_) return delivery;
    const Delivery frames = websocket_->receive(std::exchange(unread_, {}));
    delivery.bytes += frames.bytes;
    delivery.closes = frames.closes;
    return delivery;
  }

 private:
  // Returns whether it could go on.
  bool parse(Delivery& delivery) {
    if (!parser_) {
      parser_.emplace().eager(true);
      parser_->header_limit(max_header_bytes);
      parser_->body_limit(max_request_bytes);
    }
    const bool had_header = parser_->is_header_done();
    boost::beast::error_code error;
    unread_.erase(0, parser_->put(boost::asio::buffer(unread_), error));
    const bool needs_more = error == http::error::need_more && unread_.size() <= max_header_bytes;
    if (error && !needs_more) throw ProtocolError(error.message());
    if (parser_->is_done()) {
      const bool keeps_alive = parser_->keep_alive();
      answer(request_of(parser_->release()), keeps_alive, delivery);
      parser_.reset();
    } else if (!had_header && parser_->is_header_done() &&
               parser_->get().count(http::field::expect) > 0) {
      delivery.bytes += "HTTP/1.1 100 Continue\r\n\r\n";
    }
    return !needs_more;
  }

  void answer(const HttpRequest& request, bool keeps_alive, Delivery& delivery) {
    const Reply reply = responder_(request);
    delivery.delay_millis = reply.delay_millis;
    if (reply.conversation) {
      delivery.bytes += switch_to_websocket(request);
      websocket_ = websocket_session(reply.conversation);
      return;
    }
    if (reply.end != Reply::End::closed)
      delivery.bytes += response_text(reply, request, keeps_alive);
    delivery.closes = reply.end != Reply::End::whole || !keeps_alive;
  }

  Responder responder_;
  std::optional<http::request_parser<http::string_body>> parser_;
  std::string unread_;
  std::unique_ptr<Session> websocket_;
};

}  // namespace

bool is_framing(const std::string& name) {
  return absl::EqualsIgnoreCase(name, "content-length") ||
         absl::EqualsIgnoreCase(name, "transfer-encoding") ||
         absl::EqualsIgnoreCase(name, "keep-alive") || absl::EqualsIgnoreCase(name, "connection");
}

std::unique_ptr<Session> http1_session(Responder responder) {
  return std::make_unique<Http1Session>(std::move(responder));
}

}  // namespace capuchin
