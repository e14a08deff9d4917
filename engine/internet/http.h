#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "model/stub.h"

namespace capuchin {

struct HttpRequest {
  std::string method;
  std::string address;  // scheme://host, with the port unless it is the scheme's own
  std::string target;
  std::vector<HttpHeader> headers;
  std::string body;
  bool keeps_alive = true;

  std::string_view path() const { return std::string_view(target).substr(0, target.find('?')); }
};

// The client has broken the protocol, or speaks another.
class ProtocolError : public Error {
 public:
  using Error::Error;
};

// Reads the requests of one HTTP/1 connection.
class HttpReader {
 public:
  HttpReader();
  ~HttpReader();

  // Returns the requests that are now whole, without their address. Throws ProtocolError.
  std::vector<HttpRequest> read(std::string_view bytes);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

std::string http_response(const Stub& stub, const HttpRequest& request);

}  // namespace capuchin
