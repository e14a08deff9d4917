#include "model/addresses.h"

#include <re2/re2.h>

namespace capuchin {

bool is_host(std::string_view text) {
  static const RE2 host(R"((?i)[\w-]+(\.[\w-]+)*|[\da-f]*(:[\da-f]*){2,7})");
  return RE2::FullMatch(std::string(text), host);
}

std::string without_real_hosts(std::string text) {
  static const RE2 host(
      R"((?i)://(?:[^/?#@\s]*@)?(?:\[[^\]]*\]|[^/?#:\s]+)|(?:[\w-]+\.)+[a-z]{2,}\b|\d+(?:\.\d+){3}|localhost)");
  static const RE2 repeated(R"((\.invalid)+)");
  RE2::GlobalReplace(&text, host, R"(\0.invalid)");
  RE2::GlobalReplace(&text, repeated, ".invalid");
  return text;
}

}  // namespace capuchin
