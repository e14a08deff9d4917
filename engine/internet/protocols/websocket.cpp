#include <wslay/wslay.h>

#include <algorithm>
#include <utility>

#include "base/bytes.h"
#include "base/text.h"
#include "internet/protocols/session.h"

namespace capuchin {
namespace {

class WebSocketSession : public Session {
 public:
  explicit WebSocketSession(std::shared_ptr<Conversation> conversation)
      : conversation_(std::move(conversation)) {
    const wslay_event_callbacks callbacks{
        .recv_callback = take_input, .send_callback = add_output, .on_msg_recv_callback = note};
    wslay_event_context_ptr context = nullptr;
    if (wslay_event_context_server_init(&context, &callbacks, this) != 0) throw std::bad_alloc();
    context_.reset(context);
    wslay_event_config_set_max_recv_msg_length(context, max_request_bytes);
  }

  Delivery receive(std::string_view bytes) override {
    input_ = bytes;
    if (wslay_event_recv(context_.get()) != 0) throw ProtocolError("a broken WebSocket");
    for (const std::string& message : std::exchange(messages_, {})) conversation_->receive(message);
    for (const std::string& text : std::exchange(conversation_->outbox, {})) {
      const wslay_event_msg message{
          static_cast<std::uint8_t>(is_utf8(text) ? WSLAY_TEXT_FRAME : WSLAY_BINARY_FRAME),
          as_bytes(text).data(), text.size()};
      wslay_event_queue_msg(context_.get(), &message);
    }
    wslay_event_send(context_.get());
    return {.bytes = std::exchange(output_, {}),
            .closes = conversation_->is_over || wslay_event_want_read(context_.get()) == 0};
  }

 private:
  static WebSocketSession& self(void* session) { return *static_cast<WebSocketSession*>(session); }

  static ssize_t take_input(wslay_event_context_ptr context, std::uint8_t* into, std::size_t room,
                            int /*flags*/, void* session) {
    std::string_view& input = self(session).input_;
    if (input.empty()) {
      wslay_event_set_error(context, WSLAY_ERR_WOULDBLOCK);
      return -1;
    }
    const std::size_t count = std::min(room, input.size());
    std::copy_n(input.begin(), count, into);
    input.remove_prefix(count);
    return static_cast<ssize_t>(count);
  }

  static ssize_t add_output(wslay_event_context_ptr /*context*/, const std::uint8_t* bytes,
                            std::size_t count, int /*flags*/, void* session) {
    self(session).output_ += as_text({bytes, count});
    return static_cast<ssize_t>(count);
  }

  // No exception may pass through the library, so the message is answered later.
  static void note(wslay_event_context_ptr /*context*/, const wslay_event_on_msg_recv_arg* message,
                   void* session) {
    if (message->opcode == WSLAY_TEXT_FRAME || message->opcode == WSLAY_BINARY_FRAME)
      self(session).messages_.emplace_back(as_text({message->msg, message->msg_length}));
  }

  std::shared_ptr<Conversation> conversation_;
  std::unique_ptr<wslay_event_context, decltype(&wslay_event_context_free)> context_{
      nullptr, wslay_event_context_free};
  std::string_view input_;
  std::string output_;
  std::vector<std::string> messages_;
};

}  // namespace

std::unique_ptr<Session> websocket_session(std::shared_ptr<Conversation> conversation) {
  return std::make_unique<WebSocketSession>(std::move(conversation));
}

}  // namespace capuchin
