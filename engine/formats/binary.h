#pragma once

#include <bit>
#include <limits>
#include <map>
#include <stdexcept>

#include "formats/fields.h"
#include "formats/names.h"

// Lists of fields in protobuf's wire format, by the rules of proto3: a number or a text that the
// bytes lack is read as zero or empty, whatever its member's default, and unknown fields are
// skipped. A pair is a message of the fields 1 and 2, and a container inside another is one of 1.
namespace capuchin {

// These are stored as their JSON, and are checked like a file of steps. See step_fields.cpp.
template <typename T>
concept StoredAsJson = std::same_as<T, Sequence> || std::same_as<T, Event> ||
                       std::same_as<T, Intent> || std::same_as<T, Extra>;
template <StoredAsJson T>
std::string stored_json(const T& value);
template <StoredAsJson T>
T from_stored_json(std::string_view text);

namespace binary {

enum class WireType : std::uint8_t { varint = 0, fixed64 = 1, bytes = 2, fixed32 = 5 };

template <typename T>
WireType wire_type_of(const FieldTraits& traits) {
  if (std::same_as<T, float>) return WireType::fixed32;
  if (std::same_as<T, double> || (std::same_as<T, std::uint64_t> && traits.is_hash))
    return WireType::fixed64;
  const bool is_number = std::integral<T> || (std::is_enum_v<T> && traits.last_enumerator);
  return is_number ? WireType::varint : WireType::bytes;
}

// The lowest bit of a byte comes first.
void fields(auto& list, std::vector<bool>& bits) {
  std::size_t count = bits.size();
  std::string packed((count + 7) / 8, '\0');
  for (std::size_t index = 0; index < count; ++index)
    packed[index / 8] = static_cast<char>(packed[index / 8] | (bits[index] ? 1 << index % 8 : 0));
  list(1, count);
  list(2, packed);
  if (!list.reads) return;
  require_sound(count <= 8 * packed.size(), "list of marks");
  bits.resize(count);
  for (std::size_t index = 0; index < count; ++index)
    bits[index] = (packed[index / 8] >> index % 8 & 1) != 0;
}

template <typename T>
void visit_message(auto& list, T& value, const FieldTraits& traits) {
  if constexpr (field::Optional<T> || field::Collection<T>) {
    list(1, value, traits);
  } else if constexpr (field::Pair<T> && !requires { fields(list, value); }) {
    list(1, value.first, traits);
    list(2, value.second, traits);
  } else {
    list.include(value);
  }
}

class Writer : public FieldList<Writer> {
 public:
  static constexpr bool reads = false;
  static constexpr bool is_json = false;

  template <typename T>
  void visit(int number, const T& value, const FieldTraits& traits) {
    if constexpr (field::Optional<T>) {
      if (value) add(number, wire_type_of<typename T::value_type>(traits), encode(*value, traits));
    } else if constexpr (field::Collection<T>) {
      std::string packed;
      for (const auto& item : value) {
        packed += encode(item, traits);
        if (wire_type_of<typename T::value_type>(traits) == WireType::bytes)
          add(number, WireType::bytes, std::exchange(packed, {}));
      }
      if (!packed.empty()) add(number, WireType::bytes, packed);
    } else if constexpr (std::is_arithmetic_v<T> || std::same_as<T, std::string>) {
      if (value != T()) add(number, wire_type_of<T>(traits), encode(value, traits));
    } else {
      add(number, wire_type_of<T>(traits), encode(value, traits));
    }
  }

  // A value's bytes, without a tag or a length.
  template <typename T>
  static std::string encode(const T& value, const FieldTraits& traits) {
    if constexpr (std::same_as<T, std::string>) {
      return value;
    } else if constexpr (std::same_as<T, float>) {
      return bytes_of(WireType::fixed32, std::bit_cast<std::uint32_t>(value));
    } else if constexpr (std::same_as<T, double>) {
      return bytes_of(WireType::fixed64, std::bit_cast<std::uint64_t>(value));
    } else if constexpr (std::integral<T>) {
      return bytes_of(wire_type_of<T>(traits), static_cast<std::uint64_t>(value));
    } else if constexpr (std::is_enum_v<T>) {
      if (traits.last_enumerator) return encode(static_cast<std::uint64_t>(value), {});
      if constexpr (requires { name_of(value); }) return std::string(name_of(value));
      throw std::logic_error("a stored enumeration needs field::up_to or name_of");
    } else if constexpr (StoredAsJson<T>) {
      return stored_json(value);
    } else {
      Writer message;
      visit_message(message, const_cast<T&>(value), traits);
      return message.joined();
    }
  }

 private:
  static std::string bytes_of(WireType type, std::uint64_t bits);
  void add(int number, WireType type, std::string_view bytes);
  std::string joined() const;

  std::map<int, std::string> fields_;  // protobuf writes them in the order of their numbers
};

class Reader : public FieldList<Reader> {
 public:
  static constexpr bool reads = true;
  static constexpr bool is_json = false;

  struct Value {
    std::string_view bytes;
    std::uint64_t bits = 0;
    int number = 0;
    WireType type = WireType::bytes;
  };

  template <typename T>
  void visit(int number, T& value, const FieldTraits& traits) const {
    if constexpr (field::Optional<T>) {
      value.reset();
      for (const Value& each : values_of(number, wire_type_of<typename T::value_type>(traits)))
        decode(each, value.emplace(), traits, depth_);
    } else if constexpr (field::Collection<T>) {
      value.clear();
      for (const Value& each : values_of(number, wire_type_of<typename T::value_type>(traits))) {
        auto item = field::new_item<T>();
        decode(each, item, traits, depth_);
        value.insert(value.end(), std::move(item));
      }
    } else {
      const std::vector<Value> all = values_of(number, wire_type_of<T>(traits));
      decode(all.empty() ? Value() : all.back(), value, traits, depth_);
    }
  }

  template <typename T>
  static void decode(const Value& stored, T& value, const FieldTraits& traits, int depth) {
    if constexpr (std::same_as<T, std::string>) {
      value = stored.bytes;
    } else if constexpr (std::same_as<T, float>) {
      value = checked(std::bit_cast<float>(static_cast<std::uint32_t>(stored.bits)), traits);
    } else if constexpr (std::same_as<T, double>) {
      value = checked(std::bit_cast<double>(stored.bits), traits);
    } else if constexpr (std::integral<T>) {
      value = checked(static_cast<T>(stored.bits), traits);
      require_sound(static_cast<std::uint64_t>(value) == stored.bits, "tally");
    } else if constexpr (std::is_enum_v<T>) {
      std::optional<T> known;
      if constexpr (requires { name_of(value); }) known = value_named<T>(stored.bytes);
      if (stored.bits <= traits.last_enumerator) known = static_cast<T>(stored.bits);
      if (!known) refuse_enumerator(stored);
      value = *known;
    } else if constexpr (StoredAsJson<T>) {
      value = from_stored_json<T>(stored.bytes);
    } else {
      Reader message(stored.bytes, depth + 1);
      visit_message(message, value, traits);
    }
  }

 private:
  Reader(std::string_view bytes, int depth);
  // In their order, and unpacked.
  std::vector<Value> values_of(int number, WireType type) const;
  [[noreturn]] static void refuse_enumerator(const Value& stored);

  static auto checked(auto number, const FieldTraits& traits) {
    const auto wide = static_cast<double>(number);
    require_sound(!traits.range || (wide >= traits.range->first && wide <= traits.range->second),
                  "tally");
    return number;
  }

  std::vector<Value> values_;
  int depth_;
};

}  // namespace binary

template <typename T>
  requires std::is_class_v<T>
std::string to_binary(const T& value) {
  return binary::Writer::encode(value, {});
}

// It trusts nothing in the bytes, which may come from another machine. Throws BadInput.
template <typename T>
  requires std::is_class_v<T>
void read_binary(std::string_view bytes, T& value) {
  binary::Reader::decode({bytes}, value, {}, 0);
}

template <typename T>
T from_binary(std::string_view bytes) {
  T value{};
  read_binary(bytes, value);
  return value;
}

}  // namespace capuchin
