#include "internet/real/http_client.h"

#include <re2/re2.h>

#include <algorithm>
#include <boost/asio/ssl/host_name_verification.hpp>
#include <boost/asio/use_future.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/ssl.hpp>

#include "internet/protocols/session.h"

namespace capuchin {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;

constexpr std::chrono::seconds timeout{20};

// Without these, the server sends the whole body, and does not compress it.
bool is_of_the_connection(const std::string& header) {
  static const RE2 names("(?i)host|expect|accept-encoding|if-none-match|if-modified-since");
  return is_framing(header) || RE2::FullMatch(header, names);
}

// Only an operation that is not synchronous heeds a stream's timeout.
template <typename Result>
void complete(asio::io_context& context, std::future<Result> operation) {
  context.restart();
  context.run();
  operation.get();
}

Reply exchange(asio::io_context& context, auto& stream, const HttpRequest& request) {
  http::request<http::string_body> sent;
  sent.method_string(request.method);
  sent.target(request.target);
  sent.set(http::field::host, std::string(request.host()));
  for (const auto& [name, value] : request.headers) {
    if (!is_of_the_connection(name)) sent.insert(name, value);
  }
  sent.body() = request.body;
  sent.prepare_payload();
  complete(context, http::async_write(stream, sent, asio::use_future));

  beast::flat_buffer buffer;
  http::response_parser<http::string_body> parser;
  parser.body_limit(max_request_bytes);
  parser.skip(request.method == "HEAD");
  try {
    complete(context, http::async_read(stream, buffer, parser, asio::use_future));
  } catch (const boost::system::system_error& error) {
    // Many servers end a body by closing, without a word of TLS.
    if (error.code() != asio::ssl::error::stream_truncated || !parser.is_header_done() ||
        !parser.need_eof())
      throw;
  }
  Reply reply{.status = std::clamp(static_cast<int>(parser.get().result_int()), least_http_status,
                                   most_http_status),
              .body = std::move(parser.get().body())};
  for (const auto& field : parser.get()) {
    HttpHeader header{std::string(field.name_string()), std::string(field.value())};
    if (!is_of_the_connection(header.name)) reply.headers.push_back(std::move(header));
  }
  return reply;
}

}  // namespace

Reply fetch(const HttpRequest& request) try {
  std::string scheme;
  std::string host;
  std::string port;
  RE2::FullMatch(request.address, R"((\w+)://\[?(.+?)\]?(?::(\d+))?)", &scheme, &host, &port);
  asio::io_context context;
  asio::ssl::context tls(asio::ssl::context::tls_client);
  beast::ssl_stream<beast::tcp_stream> stream(context, tls);
  beast::tcp_stream& socket = stream.next_layer();
  socket.expires_after(timeout);
  if (port.empty()) port = scheme == "https" ? "443" : "80";
  complete(context, socket.async_connect(asio::ip::tcp::resolver(context).resolve(host, port),
                                         asio::use_future));
  if (scheme != "https") return exchange(context, socket, request);
  tls.set_default_verify_paths();
  stream.set_verify_mode(asio::ssl::verify_peer);
  stream.set_verify_callback(asio::ssl::host_name_verification(host));
  SSL_ctrl(stream.native_handle(), SSL_CTRL_SET_TLSEXT_HOSTNAME, TLSEXT_NAMETYPE_host_name,
           host.data());
  complete(context, stream.async_handshake(asio::ssl::stream_base::client, asio::use_future));
  return exchange(context, stream, request);
} catch (const boost::system::system_error& error) {
  throw Error(error.code().message());
}

}  // namespace capuchin
