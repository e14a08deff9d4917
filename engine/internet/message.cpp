#include "internet/message.h"

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <absl/strings/match.h>
#include <absl/strings/str_split.h>

namespace capuchin {

std::string url_decoded(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '%' && at + 2 < text.size() && absl::ascii_isxdigit(text[at + 1]) &&
        absl::ascii_isxdigit(text[at + 2])) {
      plain += absl::HexStringToBytes(std::string(text.substr(at + 1, 2)));
      at += 2;
    } else {
      plain += text[at] == '+' ? ' ' : text[at];
    }
  }
  return plain;
}

Parameters parameters_in(std::string_view text) {
  Parameters all;
  for (const absl::string_view each : absl::StrSplit(std::string(text), '&', absl::SkipEmpty())) {
    const std::pair<std::string, std::string> pair = absl::StrSplit(each, absl::MaxSplits('=', 1));
    all.emplace_back(url_decoded(pair.first), url_decoded(pair.second));
  }
  return all;
}

std::string_view HttpRequest::host() const {
  return std::string_view(address).substr(address.rfind('/') + 1);
}

Parameters HttpRequest::query() const {
  return path().size() == target.size() ? Parameters()
                                        : parameters_in(target.substr(path().size() + 1));
}

std::string HttpRequest::header(std::string_view name) const {
  for (const HttpHeader& each : headers) {
    if (absl::EqualsIgnoreCase(each.name, std::string(name))) return each.value;
  }
  return {};
}

bool HttpRequest::opens_websocket() const {
  return absl::EqualsIgnoreCase(header("upgrade"), "websocket");
}

}  // namespace capuchin
