#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>

namespace capuchin {

// Values that only the app may see. Everywhere else each is written as ${NAME}, as ${NAME:encoded}
// where the app has escaped it or put it in Base64, and as ${NAME:cut} where only its start is
// left.
class Secrets {
 public:
  Secrets() = default;
  explicit Secrets(std::map<std::string, std::string> by_name);

  static std::string reference_to(const std::string& name) { return "${" + name + "}"; }
  // Whether the text has a mask for that secret which revealed() leaves as it is.
  static bool has_changed_form(std::string_view text, const std::string& name) {
    return text.find("${" + name + ":") != std::string_view::npos;
  }

  bool empty() const { return by_name_.empty(); }
  const std::map<std::string, std::string>& by_name() const { return by_name_; }

  // Also masks the start of a secret at the end of the text, which may have been cut off.
  std::string masked(std::string_view text) const;
  // Puts the value in place of ${NAME} alone, since the other masks stand for other texts.
  std::string revealed(std::string_view text) const;

  // For a stream: how many bytes at the end of the text could be the start of a secret.
  std::size_t undecided_end(std::string_view text) const;

 private:
  class Finder;

  std::map<std::string, std::string> by_name_;  // no value is empty
  std::shared_ptr<const Finder> finder_;        // null if there are none
};

}  // namespace capuchin
