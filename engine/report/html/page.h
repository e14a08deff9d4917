#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <type_traits>

namespace capuchin {

// A picture's bytes, which HtmlPage writes as a data URI.
struct Png {
  std::string_view bytes;
};

// Markup can only come from a format that is a literal: every value is escaped.
class HtmlPage {
 public:
  template <std::size_t size, typename... Values>
  void add(const char (&markup)[size], const Values&... values) {  // NOLINT(*-avoid-c-arrays)
    text_ += fmt::format(fmt::runtime(markup), harmless(values)...);
  }

  std::string text() && { return std::move(text_); }

 private:
  static std::string harmless(std::string_view text);
  static std::string harmless(Png picture);
  template <typename Number>
    requires std::is_arithmetic_v<Number>
  static Number harmless(Number number) {
    return number;
  }

  std::string text_;
};

}  // namespace capuchin
