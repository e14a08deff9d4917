#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace capuchin::translate {

// What a JVM local variable holds. The order is that of the JVM's families of opcodes.
enum class Kind : std::uint8_t { int32, int64, float32, float64, reference };

inline constexpr std::array all_kinds{Kind::int32, Kind::int64, Kind::float32, Kind::float64,
                                      Kind::reference};

// By the first letter of a descriptor, which is not V.
constexpr Kind kind_of(char type) {
  switch (type) {
    case 'J':
      return Kind::int64;
    case 'F':
      return Kind::float32;
    case 'D':
      return Kind::float64;
    case 'L':
    case '[':
      return Kind::reference;
    default:
      return Kind::int32;
  }
}

constexpr char letter_of(Kind kind) { return "IJFDL"[static_cast<int>(kind)]; }

// In slots of the JVM's stack or locals.
constexpr int size_of(Kind kind) { return kind == Kind::int64 || kind == Kind::float64 ? 2 : 1; }

class KindSet {
 public:
  constexpr KindSet() = default;
  constexpr KindSet(Kind kind) : bits_(1U << static_cast<int>(kind)) {}

  constexpr bool empty() const { return bits_ == 0; }
  constexpr bool has(Kind kind) const { return !(*this & kind).empty(); }
  // The set must not be empty.
  constexpr Kind first() const { return static_cast<Kind>(std::countr_zero(bits_)); }

  constexpr KindSet operator|(KindSet other) const { return from_bits(bits_ | other.bits_); }
  constexpr KindSet operator&(KindSet other) const { return from_bits(bits_ & other.bits_); }
  constexpr KindSet& operator|=(KindSet other) { return *this = *this | other; }
  constexpr bool operator==(const KindSet&) const = default;

 private:
  static constexpr KindSet from_bits(int bits) {
    KindSet set;
    set.bits_ = static_cast<std::uint8_t>(bits);
    return set;
  }

  std::uint8_t bits_ = 0;
};

}  // namespace capuchin::translate
