#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace capuchin {

// An option of `capuchin test` that a strategy declares. Several strategies may declare one flag:
// it then takes the words of all of them.
struct StrategyOption {
  enum class Form : std::uint8_t {
    number,        // --depth 4
    word,          // --order depth
    words,         // --moves taps,text; may be repeated
    named_number,  // --bound seeds=5; may be repeated
  };

  std::string_view flag;
  Form form = Form::number;
  std::vector<std::string_view> words;
  std::uint64_t most = 0;  // of a number; the least is 1
  std::string_view help;   // an option for ablations has none, and --help does not list it
};

// What the user has given for those options.
struct StrategyOptions {
  // By flag, and by word. A plain number has the empty word.
  std::map<std::string, std::map<std::string, std::uint64_t>> given;

  bool has(const std::string& flag) const { return given.contains(flag); }
  bool has(const std::string& flag, const std::string& word) const {
    return has(flag) && given.at(flag).contains(word);
  }
  std::uint64_t number(const std::string& flag, std::uint64_t usual,
                       const std::string& word = "") const {
    return has(flag, word) ? given.at(flag).at(word) : usual;
  }

  void fields(auto& list) { list(1, given); }
};

// The strategies that enumerate sequences share this one.
inline StrategyOption depth_option() {
  return {.flag = "--depth",
          .most = 1000,
          .help = "The most actions in a row that systematic and concolic take (default 4)"};
}

inline std::size_t depth_in(const StrategyOptions& options) { return options.number("--depth", 4); }

}  // namespace capuchin
