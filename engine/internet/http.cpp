#include "internet/http.h"

#include <absl/strings/match.h>
#include <fmt/core.h>

#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

namespace capuchin {
namespace {

namespace http = boost::beast::http;

constexpr std::uint32_t max_header_bytes = 64 << 10;
constexpr std::uint64_t max_body_bytes = 32 << 20;

HttpRequest request_of(http::request<http::string_body> message) {
  HttpRequest request{.method = std::string(message.method_string()),
                      .target = std::string(message.target()),
                      .body = std::move(message.body()),
                      .keeps_alive = message.keep_alive()};
  for (const auto& field : message)
    request.headers.push_back({std::string(field.name_string()), std::string(field.value())});
  return request;
}

// These describe how the answer once travelled, and it now travels in one piece.
bool is_framing(const std::string& name) {
  return absl::EqualsIgnoreCase(name, "content-length") ||
         absl::EqualsIgnoreCase(name, "transfer-encoding") ||
         absl::EqualsIgnoreCase(name, "connection");
}

}  // namespace

struct HttpReader::State {
  std::optional<http::request_parser<http::string_body>> parser;
  std::string unread;
};

HttpReader::HttpReader() : state_(std::make_unique<State>()) {}
HttpReader::~HttpReader() = default;

std::vector<HttpRequest> HttpReader::read(std::string_view bytes) {
  auto& [parser, unread] = *state_;
  unread += bytes;
  std::vector<HttpRequest> requests;
  while (!unread.empty()) {
    if (!parser) {
      parser.emplace().eager(true);
      parser->header_limit(max_header_bytes);
      parser->body_limit(max_body_bytes);
    }
    boost::beast::error_code error;
    unread.erase(0, parser->put(boost::asio::buffer(unread), error));
    if (error == http::error::need_more && unread.size() <= max_header_bytes) break;
    if (error) throw ProtocolError(error.message());
    if (parser->is_done()) {
      requests.push_back(request_of(parser->release()));
      parser.reset();
    }
  }
  return requests;
}

std::string http_response(const Stub& stub, const HttpRequest& request) {
  const auto status = static_cast<http::status>(stub.status);
  std::string text =
      fmt::format("HTTP/1.1 {} {}\r\n", stub.status, std::string(http::obsolete_reason(status)));
  for (const auto& [name, value] : stub.headers) {
    if (!is_framing(name)) text += fmt::format("{}: {}\r\n", name, value);
  }
  if (!request.keeps_alive) text += "Connection: close\r\n";
  if (status == http::status::no_content || status == http::status::not_modified)
    return text + "\r\n";
  text += fmt::format("Content-Length: {}\r\n\r\n", stub.body.size());
  return request.method == "HEAD" ? text : text + stub.body;
}

}  // namespace capuchin
