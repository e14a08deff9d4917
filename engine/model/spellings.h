#pragma once

#include <bitset>
#include <string>
#include <string_view>
#include <vector>

namespace capuchin {

// The ways in which apps write one text: as it is, in Base64, and with any of its characters
// escaped for a URL, JSON or XML, once or twice. Encoders disagree on which characters they escape,
// so each character is matched by itself.
class Spellings {
 public:
  struct Match {
    std::size_t length = 0;  // of the longest whole spelling; 0 if there is none
    bool may_go_on = false;  // the text ends within a spelling
    bool is_cut = false;     // and has too much of it for chance
  };

  // One place in a spelling.
  struct Letter {
    std::string plain;                 // one character, or each byte by itself if `is_choice`
    bool is_choice = false;            // as among the digits of Base64 that hold only a few bits
    std::vector<std::string> escapes;  // in lower case; they match in either
    std::bitset<256> first_bytes;
  };

  // The text must not be empty.
  explicit Spellings(std::string_view text);

  std::bitset<256> first_bytes() const;
  Match at_start_of(std::string_view text) const;

 private:
  struct Form {
    std::vector<Letter> letters;
    std::size_t telling_letters = 0;
    bool may_wrap = false;
  };

  void follow(const Form& form, std::string_view text, Match& match) const;

  std::vector<Form> forms_;
  Letter carriage_return_;
  Letter line_feed_;
};

}  // namespace capuchin
