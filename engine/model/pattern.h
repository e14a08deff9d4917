#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace re2 {
class RE2;
}

namespace capuchin {

// Matches a whole text, whatever its case. One that was not given matches nothing.
class Pattern {
 public:
  Pattern() = default;

  // * stands for any text, and ? for any letter.
  static Pattern glob(std::string_view source);
  // It also matches its own source, so that "1+1" or "(" need no escapes.
  static Pattern regex(std::string_view source);
  static Pattern exact(std::string_view text);

  explicit operator bool() const { return compiled_ != nullptr; }
  bool matches(std::string_view text) const;
  const std::string& source() const { return source_; }

 private:
  Pattern(std::string_view source, const std::string& expression);

  std::string source_;
  std::shared_ptr<const re2::RE2> compiled_;
};

// The regular expression that matches just that text, in RE2 and in Java.
std::string regex_for(std::string_view text);

}  // namespace capuchin
