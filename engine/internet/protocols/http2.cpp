#include <absl/strings/ascii.h>
#include <nghttp2/nghttp2.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/bytes.h"
#include "internet/protocols/session.h"

namespace capuchin {
namespace {

constexpr std::size_t grpc_header_bytes = 5;

struct Stream {
  HttpRequest request;  // of a gRPC call, the body holds what is not yet a whole message
  bool has_head = false;
  bool has_ended = false;
  bool is_answered = false;
  Reply reply;  // its body holds what is yet to be sent
};

// The headers must outlive the result.
std::vector<nghttp2_nv> views_of(std::vector<HttpHeader>& headers) {
  std::vector<nghttp2_nv> views;
  views.reserve(headers.size());
  for (auto& [name, value] : headers) {
    views.push_back({reinterpret_cast<std::uint8_t*>(name.data()),
                     reinterpret_cast<std::uint8_t*>(value.data()), name.size(), value.size(),
                     NGHTTP2_NV_FLAG_NONE});
  }
  return views;
}

// Passes on the whole messages of a gRPC call.
void converse(Stream& stream) {
  std::string& unread = stream.request.body;
  while (unread.size() >= grpc_header_bytes) {
    std::size_t size = 0;
    for (const std::uint8_t byte : as_bytes(unread).subspan(1, 4)) size = size << 8 | byte;
    if (unread.size() < grpc_header_bytes + size) return;
    stream.reply.conversation->receive(unread.substr(grpc_header_bytes, size));
    unread.erase(0, grpc_header_bytes + size);
  }
  stream.reply.conversation->is_over |= stream.has_ended;
}

void frame_outbox(Reply& reply) {
  for (const std::string& message : std::exchange(reply.conversation->outbox, {})) {
    reply.body += '\0';
    for (const int shift : {24, 16, 8, 0}) reply.body += static_cast<char>(message.size() >> shift);
    reply.body += message;
  }
}

// The library's callbacks only take notes, since no exception may pass through it.
class Http2Session : public Session {
 public:
  explicit Http2Session(Responder responder) : responder_(std::move(responder)) {
    nghttp2_session_callbacks* callbacks = nullptr;
    if (nghttp2_session_callbacks_new(&callbacks) != 0) throw std::bad_alloc();
    nghttp2_session_callbacks_set_on_header_callback(callbacks, note_header);
    nghttp2_session_callbacks_set_on_data_chunk_recv_callback(callbacks, note_data);
    nghttp2_session_callbacks_set_on_frame_recv_callback(callbacks, note_frame);
    nghttp2_session_callbacks_set_on_stream_close_callback(callbacks, note_close);
    nghttp2_session* session = nullptr;
    nghttp2_session_server_new(&session, callbacks, this);
    nghttp2_session_callbacks_del(callbacks);
    if (session == nullptr) throw std::bad_alloc();
    session_.reset(session);
    constexpr nghttp2_settings_entry limit{NGHTTP2_SETTINGS_MAX_CONCURRENT_STREAMS, 100};
    nghttp2_submit_settings(session, NGHTTP2_FLAG_NONE, &limit, 1);
  }

  Delivery receive(std::string_view bytes) override {
    const ssize_t read =
        nghttp2_session_mem_recv(session_.get(), as_bytes(bytes).data(), bytes.size());
    if (read < 0) throw ProtocolError(nghttp2_strerror(static_cast<int>(read)));
    Delivery delivery;
    for (auto& [number, stream] : streams_) {
      const bool is_due = stream.has_ended || (stream.has_head && stream.request.opens_grpc());
      if (is_due && !std::exchange(stream.is_answered, true)) answer(number, stream, delivery);
      if (stream.reply.conversation) converse(stream);
    }
    for (auto& [number, stream] : streams_) {
      if (!stream.reply.conversation) continue;
      frame_outbox(stream.reply);
      nghttp2_session_resume_data(session_.get(), number);
    }
    const std::uint8_t* output = nullptr;
    for (ssize_t count = 0; (count = nghttp2_session_mem_send(session_.get(), &output)) > 0;)
      delivery.bytes += as_text({output, static_cast<std::size_t>(count)});
    delivery.closes |= nghttp2_session_want_read(session_.get()) == 0;
    return delivery;
  }

 private:
  void answer(std::int32_t number, Stream& stream, Delivery& delivery) {
    Reply& reply = stream.reply = responder_(stream.request);
    delivery.delay_millis = std::max(delivery.delay_millis, reply.delay_millis);
    delivery.closes |= reply.end != Reply::End::whole;
    if (reply.end == Reply::End::closed) return;
    if (reply.end == Reply::End::cut) reply.body.resize(reply.body.size() / 2);
    if (stream.request.method == "HEAD") reply.body.clear();
    std::vector<HttpHeader> headers{{":status", std::to_string(reply.status)}};
    for (const auto& [name, value] : reply.headers) {
      if (!is_framing(name)) headers.push_back({absl::AsciiStrToLower(name), value});
    }
    const nghttp2_data_provider body{.source = {.ptr = &reply}, .read_callback = give_body};
    const std::vector<nghttp2_nv> views = views_of(headers);
    nghttp2_submit_response(session_.get(), number, views.data(), views.size(), &body);
  }

  static ssize_t give_body(nghttp2_session* session, std::int32_t number, std::uint8_t* into,
                           std::size_t room, std::uint32_t* flags, nghttp2_data_source* source,
                           void* /*self*/) {
    Reply& reply = *static_cast<Reply*>(source->ptr);
    const std::size_t count = std::min(room, reply.body.size());
    std::copy_n(reply.body.begin(), count, into);
    reply.body.erase(0, count);
    const bool goes_on =
        reply.end == Reply::End::cut || (reply.conversation && !reply.conversation->is_over);
    if (goes_on && count == 0) return NGHTTP2_ERR_DEFERRED;
    if (goes_on || !reply.body.empty()) return static_cast<ssize_t>(count);
    *flags |= NGHTTP2_DATA_FLAG_EOF;
    if (reply.conversation) {
      *flags |= NGHTTP2_DATA_FLAG_NO_END_STREAM;
      std::vector<HttpHeader> trailer{{"grpc-status", "0"}};
      nghttp2_submit_trailer(session, number, views_of(trailer).data(), 1);
    }
    return static_cast<ssize_t>(count);
  }

  static std::map<std::int32_t, Stream>& streams_of(void* self) {
    return static_cast<Http2Session*>(self)->streams_;
  }

  static int note_header(nghttp2_session* /*session*/, const nghttp2_frame* frame,
                         const std::uint8_t* name, std::size_t name_size, const std::uint8_t* value,
                         std::size_t value_size, std::uint8_t /*flags*/, void* self) {
    constexpr std::size_t max_headers = 200;
    HttpRequest& request = streams_of(self)[frame->hd.stream_id].request;
    HttpHeader header{std::string(as_text({name, name_size})),
                      std::string(as_text({value, value_size}))};
    if (header.name == ":method") request.method = header.value;
    if (header.name == ":path") request.target = header.value;
    if (!header.name.starts_with(':')) request.headers.push_back(std::move(header));
    return request.headers.size() > max_headers ? NGHTTP2_ERR_CALLBACK_FAILURE : 0;
  }

  static int note_data(nghttp2_session* /*session*/, std::uint8_t /*flags*/, std::int32_t number,
                       const std::uint8_t* bytes, std::size_t count, void* self) {
    std::string& body = streams_of(self)[number].request.body;
    body += as_text({bytes, count});
    return body.size() > max_request_bytes ? NGHTTP2_ERR_CALLBACK_FAILURE : 0;
  }

  static int note_frame(nghttp2_session* /*session*/, const nghttp2_frame* frame, void* self) {
    if (frame->hd.type != NGHTTP2_HEADERS && frame->hd.type != NGHTTP2_DATA) return 0;
    Stream& stream = streams_of(self)[frame->hd.stream_id];
    stream.has_head = true;
    stream.has_ended |= (frame->hd.flags & NGHTTP2_FLAG_END_STREAM) != 0;
    return 0;
  }

  static int note_close(nghttp2_session* /*session*/, std::int32_t number, std::uint32_t /*error*/,
                        void* self) {
    streams_of(self).erase(number);
    return 0;
  }

  Responder responder_;
  std::map<std::int32_t, Stream> streams_;
  std::unique_ptr<nghttp2_session, decltype(&nghttp2_session_del)> session_{nullptr,
                                                                            nghttp2_session_del};
};

}  // namespace

std::unique_ptr<Session> http2_session(Responder responder) {
  return std::make_unique<Http2Session>(std::move(responder));
}

}  // namespace capuchin
