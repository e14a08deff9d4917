#include "model/pattern.h"

#include <re2/re2.h>

#include "base/text.h"

namespace capuchin {

Pattern::Pattern(std::string_view source, const std::string& expression) : source_(source) {
  RE2::Options options(RE2::Quiet);
  options.set_case_sensitive(false);
  options.set_dot_nl(true);
  compiled_ = std::make_shared<const RE2>(expression, options);
  if (!compiled_->ok()) compiled_ = std::make_shared<const RE2>(regex_for(source), options);
}

Pattern Pattern::glob(std::string_view source) {
  return {source, replaced(replaced(regex_for(source), "\\*", ".*"), "\\?", ".")};
}

Pattern Pattern::regex(std::string_view source) { return {source, std::string(source)}; }

Pattern Pattern::exact(std::string_view text) { return {text, regex_for(text)}; }

bool Pattern::matches(std::string_view text) const {
  if (!compiled_ || text.empty()) return false;
  return text == source_ || RE2::FullMatch({text.data(), text.size()}, *compiled_);
}

std::string regex_for(std::string_view text) {
  constexpr std::string_view special = "\\^$.|?*+()[]{}";
  std::string expression;
  for (const char letter : text) {
    if (special.find(letter) != std::string_view::npos) expression += '\\';
    expression += letter;
  }
  return expression;
}

}  // namespace capuchin
