#include "model/spellings.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdint>
#include <set>
#include <utility>

#include "base/utf8.h"

namespace capuchin {
namespace {

using Letter = Spellings::Letter;
using Texts = std::vector<std::string>;

// Less could well be chance.
constexpr std::size_t telling_bytes = 8;

// One character of a text. A byte that is not UTF-8 counts as one of Latin-1.
struct Symbol {
  std::string_view bytes;
  std::uint32_t code;
};

std::vector<Symbol> symbols_of(std::string_view text) {
  std::vector<Symbol> symbols;
  while (!text.empty()) {
    const Character first =
        first_character(text).value_or(Character{static_cast<std::uint8_t>(text.front()), 1});
    symbols.push_back({text.substr(0, first.length), first.code});
    text.remove_prefix(first.length);
  }
  return symbols;
}

bool is_never_escaped(std::uint32_t code) {
  return code < 0x80 && std::isalnum(static_cast<int>(code)) != 0;
}

Texts url_escapes(const Symbol& symbol) {
  Texts all(1);
  for (const char byte : symbol.bytes)
    all.front() += fmt::format("%{:02x}", static_cast<std::uint8_t>(byte));
  if (symbol.code >= 0x80 && symbol.code <= 0xff)
    all.push_back(fmt::format("%{:02x}", symbol.code));
  if (symbol.code == ' ') all.emplace_back("+");
  return all;
}

Texts json_escapes(const Symbol& symbol) {
  const std::uint32_t code = symbol.code;
  Texts all{code <= 0xffff ? fmt::format("\\u{:04x}", code)
                           : fmt::format("\\u{:04x}\\u{:04x}", 0xd7c0 + (code >> 10),
                                         0xdc00 + (code & 0x3ff))};
  constexpr std::string_view characters = "\"'\\/\b\f\n\r\t";
  constexpr std::string_view names = "\"'\\/bfnrt";
  if (const std::size_t at = characters.find(symbol.bytes); at != std::string_view::npos)
    all.push_back({'\\', names[at]});
  return all;
}

Texts xml_escapes(const Symbol& symbol) {
  Texts all{fmt::format("&#{};", symbol.code), fmt::format("&#{:03};", symbol.code),
            fmt::format("&#x{:x};", symbol.code)};
  constexpr std::string_view characters = "&<>\"'";
  constexpr std::array names{"&amp;", "&lt;", "&gt;", "&quot;", "&apos;"};
  if (const std::size_t at = characters.find(symbol.bytes); at != std::string_view::npos)
    all.emplace_back(names.at(at));
  return all;
}

using Escaper = Texts (*)(const Symbol&);
constexpr std::array<Escaper, 3> escapers{url_escapes, json_escapes, xml_escapes};

// All that a second encoder may make of an escape, which it may also leave as it is.
Texts escaped_again(std::string_view escape, Escaper escaper) {
  Texts all(1);
  for (const Symbol& symbol : symbols_of(escape)) {
    Texts ways = is_never_escaped(symbol.code) ? Texts() : escaper(symbol);
    ways.emplace_back(symbol.bytes);
    Texts longer;
    for (const std::string& start : all) {
      for (const std::string& way : ways) longer.push_back(start + way);
    }
    all = std::move(longer);
  }
  return all;
}

// Any one of the symbols.
Letter letter_of(const std::vector<Symbol>& symbols) {
  Letter letter{.is_choice = symbols.size() > 1};
  std::set<std::string> escapes;
  for (const Symbol& symbol : symbols) {
    letter.plain += symbol.bytes;
    letter.first_bytes.set(static_cast<std::uint8_t>(symbol.bytes.front()));
    if (is_never_escaped(symbol.code)) continue;
    for (const Escaper first : escapers) {
      for (const std::string& escape : first(symbol)) {
        for (const Escaper second : escapers)
          std::ranges::move(escaped_again(escape, second), std::inserter(escapes, escapes.end()));
      }
    }
  }
  letter.escapes.assign(escapes.begin(), escapes.end());
  for (const std::string& escape : escapes)
    letter.first_bytes.set(static_cast<std::uint8_t>(escape.front()));
  return letter;
}

// The digits that hold bits of `bytes`, where `offset` other bytes come before them. The first and
// the last may hold bits of their neighbours too.
std::vector<Letter> base64_letters(std::string_view bytes, std::size_t offset) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  constexpr std::size_t first_sign = 62;
  constexpr std::string_view url_safe_signs = "-_";
  const std::size_t begin = offset * 8;
  const std::size_t end = begin + bytes.size() * 8;
  std::vector<Letter> letters;
  for (std::size_t start = begin - begin % 6; start < end; start += 6) {
    unsigned known = 0;
    unsigned value = 0;
    for (std::size_t bit = start; bit < start + 6; ++bit) {
      known <<= 1;
      value <<= 1;
      if (bit < begin || bit >= end) continue;
      known |= 1;
      value |= static_cast<std::uint8_t>(bytes[bit / 8 - offset]) >> (7 - bit % 8) & 1U;
    }
    std::string fitting;
    for (std::size_t digit = 0; digit < digits.size(); ++digit) {
      if ((digit & known) != value) continue;
      fitting += digits[digit];
      if (digit >= first_sign) fitting += url_safe_signs[digit - first_sign];
    }
    letters.push_back(letter_of(symbols_of(fitting)));
  }
  return letters;
}

// What apps give to Base64. For Basic authentication OkHttp takes Latin-1, and OAuth asks for the
// encoding of a form, as URLEncoder writes it.
std::set<std::string> base64_inputs(std::string_view text) {
  std::string latin1;
  std::string form;
  for (const Symbol& symbol : symbols_of(text)) {
    latin1 += symbol.code <= 0xff ? static_cast<char>(symbol.code) : '?';
    const bool is_kept = is_never_escaped(symbol.code) || symbol.bytes.find_first_of("-_.*") == 0;
    for (const char byte : symbol.bytes) {
      form += is_kept       ? std::string(1, byte)
              : byte == ' ' ? "+"
                            : fmt::format("%{:02X}", static_cast<std::uint8_t>(byte));
    }
  }
  return {std::string(text), latin1, form};
}

// The places in a text up to which the letters so far can have been spelt. There may be several:
// "%25" is an escaped "%", or a plain one before "25".
class Places {
 public:
  explicit Places(std::string_view text) : text_(text), places_{0} {}

  bool empty() const { return places_.empty(); }
  std::size_t farthest() const { return std::ranges::max(places_); }
  // Whether the text has ended within or before a letter, since the last time that this was asked.
  bool take_ran_out() { return std::exchange(ran_out_, false); }

  void pass(const Letter& letter) {
    const std::size_t count = places_.size();
    may_pass(letter);
    places_.erase(places_.begin(), places_.begin() + static_cast<std::ptrdiff_t>(count));
    std::ranges::sort(places_);
    places_.erase(std::ranges::unique(places_).begin(), places_.end());
  }

  void may_pass(const Letter& letter) {
    for (std::size_t index = 0, count = places_.size(); index < count; ++index) {
      const std::size_t at = places_[index];
      ran_out_ |= at == text_.size();
      if (at == text_.size() || !letter.first_bytes[static_cast<std::uint8_t>(text_[at])]) continue;
      if (!letter.is_choice) {
        try_spelling(at, letter.plain, std::equal_to());
      } else if (letter.plain.find(text_[at]) != std::string::npos) {
        places_.push_back(at + 1);
      }
      for (const std::string& escape : letter.escapes)
        try_spelling(at, escape,
                     [](unsigned char given, char lower) { return std::tolower(given) == lower; });
    }
  }

  // Android's log puts a level and a tag before each line of a message, as in "D/OkHttp: ".
  void may_pass_log_tag() {
    constexpr std::size_t longest = 128;
    for (std::size_t index = 0, count = places_.size(); index < count; ++index) {
      const std::size_t at = places_[index];
      if (at == 0 || text_[at - 1] != '\n') continue;
      const std::string_view rest = text_.substr(at, longest);
      const std::string_view line = rest.substr(0, rest.find('\n'));
      if (line.find_first_of("VDIWEFA") != 0 || (line.size() > 1 && line[1] != '/')) continue;
      const std::size_t colon = line.find(": ");
      if (colon != std::string_view::npos) places_.push_back(at + colon + 2);
      ran_out_ |= colon == std::string_view::npos && at + line.size() == text_.size();
    }
  }

 private:
  template <typename Equal>
  void try_spelling(std::size_t at, std::string_view spelling, Equal equal) {
    const std::string_view given = text_.substr(at, spelling.size());
    if (!std::equal(given.begin(), given.end(), spelling.begin(), equal)) return;
    if (given.size() == spelling.size()) places_.push_back(at + given.size());
    ran_out_ |= given.size() < spelling.size();
  }

  std::string_view text_;
  std::vector<std::size_t> places_;
  bool ran_out_ = false;
};

}  // namespace

Spellings::Spellings(std::string_view text)
    : carriage_return_(letter_of(symbols_of("\r"))), line_feed_(letter_of(symbols_of("\n"))) {
  Form plain{.telling_letters = symbols_of(text.substr(0, telling_bytes)).size()};
  for (const Symbol& symbol : symbols_of(text)) plain.letters.push_back(letter_of({symbol}));
  forms_.push_back(std::move(plain));
  for (const std::string& bytes : base64_inputs(text)) {
    for (std::size_t offset = 0; offset < 3; ++offset)
      forms_.push_back({base64_letters(bytes, offset), (telling_bytes * 8 + 5) / 6, true});
  }
}

std::bitset<256> Spellings::first_bytes() const {
  std::bitset<256> all;
  for (const Form& form : forms_) all |= form.letters.front().first_bytes;
  return all;
}

Spellings::Match Spellings::at_start_of(std::string_view text) const {
  const auto may_be_at = [&](const Letter& letter, std::size_t at) {
    return letter.first_bytes[static_cast<std::uint8_t>(text[at])];
  };
  // Most places are within a word, where two bytes rule a form out.
  const bool is_in_a_word = text.size() > 1 &&
                            is_never_escaped(static_cast<std::uint8_t>(text[0])) &&
                            !may_be_at(carriage_return_, 1) && !may_be_at(line_feed_, 1);
  Match match;
  for (const Form& form : forms_) {
    if (text.empty() || !may_be_at(form.letters[0], 0)) continue;
    if (is_in_a_word && form.letters.size() > 1 && !may_be_at(form.letters[1], 1)) continue;
    follow(form, text, match);
  }
  return match;
}

void Spellings::follow(const Form& form, std::string_view text, Match& match) const {
  Places places(text);
  for (std::size_t passed = 0; passed < form.letters.size(); ++passed) {
    if (form.may_wrap && passed > 0) {
      places.may_pass(carriage_return_);
      places.may_pass(line_feed_);
    }
    places.may_pass_log_tag();
    places.pass(form.letters[passed]);
    if (places.take_ran_out()) {
      match.may_go_on = true;
      match.is_cut |= passed >= form.telling_letters;
    }
    if (places.empty()) return;
  }
  match.length = std::max(match.length, places.farthest());
}

}  // namespace capuchin
