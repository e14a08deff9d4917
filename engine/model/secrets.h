#pragma once

#include <map>
#include <string>
#include <string_view>

namespace capuchin {

// Values that only the app may see. Everywhere else each is written as ${NAME}.
class Secrets {
 public:
  Secrets() = default;
  explicit Secrets(std::map<std::string, std::string> by_name) : by_name_(std::move(by_name)) {}

  static std::string reference_to(const std::string& name) { return "${" + name + "}"; }

  bool empty() const { return by_name_.empty(); }
  const std::map<std::string, std::string>& by_name() const { return by_name_; }

  // Also masks the start of a secret at the end of the text, which may have been cut off.
  std::string masked(std::string_view text) const;
  std::string revealed(std::string_view text) const;

  // For a stream: how many bytes at the end of the text could be the start of a secret.
  std::size_t undecided_end(std::string_view text) const;

 private:
  std::map<std::string, std::string> by_name_;  // no value is empty
};

}  // namespace capuchin
