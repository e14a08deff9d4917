#include "ownership/clues.h"

#include <algorithm>
#include <array>

#include "ownership/libraries.h"

namespace capuchin::ownership {
namespace {

using dex::Op;
using Code = std::span<const dex::DecodedInstruction>;

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool is_upper(char letter) { return letter >= 'A' && letter <= 'Z'; }
bool is_lower(char letter) { return letter >= 'a' && letter <= 'z'; }

// Whether the string ends up in an exception or in the log.
bool is_for_programmers(Code code) {
  constexpr std::size_t reach = 24;
  for (const dex::DecodedInstruction& each : code.first(std::min(code.size(), reach))) {
    const dex::Instruction& instruction = each.instruction;
    if (instruction.op == Op::throw_exception || instruction.member.owner == "Landroid/util/Log;" ||
        instruction.member.owner == "Landroid/os/Trace;")
      return true;
    if (!each.targets.empty() || instruction.op == Op::return_from) break;
  }
  return false;
}

// Apps show such messages too, but libraries have far more of them.
bool sounds_like_complaint(std::string_view text) {
  constexpr auto words = std::to_array<std::string_view>(
      {"annot ", "an't ", "ailed", "rror", "xception", "gnoring", "nvalid", "llegal", "issing",
       "must ", " not ", "null", "should ", "kipping", "nable to", "xpected", "nknown",
       "nsupported"});
  return std::ranges::any_of(words, [text](auto word) { return contains(text, word); });
}

// Tables of characters are not text.
bool is_foreign_text(std::string_view text) {
  constexpr std::size_t longest = 300;
  const auto is_control = [](unsigned char byte) {
    return (byte < ' ' && byte != '\n') || byte == 0xc0;
  };
  const auto high = std::ranges::count_if(text, [](unsigned char byte) { return byte >= 0x80; });
  // Kotlin's null checks quote an expression, with an ellipsis in its middle.
  return high >= 2 && text.size() >= 6 && text.size() <= longest && !contains(text, "…") &&
         std::ranges::none_of(text, is_control);
}

// "Save", "Add a note" and "Total: ", but not "NoteList", "Note(id=" or "SAVE".
bool is_text(std::string_view text) {
  if (text.size() < 3 || !is_upper(text[0]) || !(is_lower(text[1]) || text[1] == ' ')) return false;
  for (std::size_t i = 1; i < text.size(); ++i) {
    if (is_lower(text[i - 1]) && (is_upper(text[i]) || text[i] == '(')) return false;
  }
  return text.find_first_of("=_{}[]#$<>@") == std::string_view::npos;
}

// Libraries point to documentation, and name XML schemas.
bool is_address(std::string_view text) {
  return (text.starts_with("https://") || text.starts_with("http://")) && contains(text, ".") &&
         !contains(text, "schemas.") && !contains(text, "goo") && !contains(text, "android") &&
         !contains(text, "w3.org") && !contains(text, "xml") && !contains(text, "//ns.");
}

}  // namespace

void ClueFinder::add(Code code, Clues& clues) const {
  const dex::Instruction& instruction = code.front().instruction;
  if (instruction.op == Op::const_string) add_string(code, clues);
  if (instruction.op != Op::constant || instruction.type != 'I') return;
  const auto found = resources_.find(static_cast<std::uint32_t>(instruction.literal));
  if (found == resources_.end()) return;
  if (found->second == ResourceOwner::app) ++clues.own_resources;
  if (found->second == ResourceOwner::perhaps_app) ++clues.likely_resources;
  if (found->second == ResourceOwner::library) ++clues.library_resources;
}

void ClueFinder::add_string(Code code, Clues& clues) const {
  const std::string_view text = code.front().instruction.text;
  if (std::ranges::any_of(packages_, [text](const auto& each) { return contains(text, each); })) {
    ++clues.own_names;
  } else if (contains(text, ".") && !text.starts_with("android.") && is_known_library(text)) {
    ++clues.library_names;
  } else if (is_address(text)) {
    ++clues.addresses;
  } else if (is_for_programmers(code) || sounds_like_complaint(text)) {
    // The compiler puts this into each coroutine.
    if (contains(text, " ") && !text.starts_with("call to 'resume'")) ++clues.complaints;
  } else if (is_foreign_text(text)) {
    ++clues.foreign_texts;
  } else if (is_text(text)) {
    ++(contains(text, " ") ? clues.texts : clues.words);
  }
}

}  // namespace capuchin::ownership
