#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "dex/class_def.h"
#include "ownership/sources.h"

// R8 merges classes of any origin into one. It adds a field that holds the number of the class that
// an object would have had, its variant, and methods that clash switch on that field.
namespace capuchin::ownership {

using Variant = std::int32_t;

// Stands for each variant that a switch has no key for.
inline constexpr Variant last_variant = -1;

// A method's instructions, sorted into pieces that each come from one class of the source.
struct Pieces {
  std::vector<std::uint32_t> of_instruction;
  // For each piece, the variants that run it. Piece 0 is what all of them share.
  std::vector<std::vector<Variant>> variants{1};
};

// The field that holds the variant, if the class is merged at all.
std::optional<dex::MemberRef> variant_field(const dex::ClassDef& owner);

// A class initialiser has a piece for each field that it sets, since R8 joins initialisers too.
Pieces pieces_of(const dex::ClassDef& owner, const dex::MethodDef& method, Instructions code);

}  // namespace capuchin::ownership
