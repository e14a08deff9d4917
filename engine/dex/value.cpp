#include "dex/value.h"

#include <algorithm>
#include <array>

#include "dex/leb128.h"

namespace capuchin::dex {
namespace {

using Kind = Value::Kind;

class ValueReader {
 public:
  ValueReader(const DexFile& file, ByteReader reader) : file_(file), reader_(reader) {}

  std::vector<Value> array(int depth) {
    std::vector<Value> values;
    for (std::uint32_t left = read_uleb128(reader_); left > 0; --left) {
      values.push_back(value(depth + 1));
    }
    return values;
  }

  Value annotation(int depth) {
    Value result{.kind = Kind::annotation, .text = file_.type(read_uleb128(reader_))};
    for (std::uint32_t left = read_uleb128(reader_); left > 0; --left) {
      const std::string_view name = file_.string(read_uleb128(reader_));
      result.elements.push_back(value(depth + 1));
      result.elements.back().name = name;
    }
    return result;
  }

 private:
  static constexpr int deepest = 64;

  std::uint64_t unsigned_bits(int size) {
    std::uint64_t bits = 0;
    for (int i = 0; i < size; ++i) bits |= std::uint64_t{reader_.u8()} << (8 * i);
    return bits;
  }

  std::int64_t high_bits(int size) {
    return static_cast<std::int64_t>(unsigned_bits(size) << (64 - 8 * size));
  }

  std::uint32_t index(int size) { return static_cast<std::uint32_t>(unsigned_bits(size)); }

  Value value(int depth) {
    if (depth > deepest) reader_.fail("values are nested too deeply");
    const std::uint8_t head = reader_.u8();
    const auto kind = static_cast<Kind>(head & 0x1f);
    const int size = (head >> 5) + 1;
    switch (kind) {
      case Kind::byte_value:
      case Kind::short_value:
      case Kind::int_value:
      case Kind::long_value:
        return {.kind = kind, .bits = high_bits(size) >> (64 - 8 * size)};
      case Kind::char_value:
      case Kind::method_handle:
        return {.kind = kind, .bits = index(size)};
      case Kind::float_value:
        return {.kind = kind, .bits = high_bits(size) >> 32};
      case Kind::double_value:
        return {.kind = kind, .bits = high_bits(size)};
      case Kind::method_type:
        return {.kind = kind, .text = file_.prototype(index(size))};
      case Kind::string:
        return {.kind = kind, .text = file_.string(index(size))};
      case Kind::type:
        return {.kind = kind, .text = file_.type(index(size))};
      case Kind::field:
      case Kind::enum_constant:
        return {.kind = kind, .member = file_.field(index(size))};
      case Kind::method:
        return {.kind = kind, .member = file_.method(index(size))};
      case Kind::array:
        return {.kind = kind, .elements = array(depth)};
      case Kind::annotation:
        return annotation(depth);
      case Kind::null:
      case Kind::boolean:
        return {.kind = kind, .bits = head >> 5 & 1};
    }
    reader_.fail("a value is of an unknown kind");
  }

  const DexFile& file_;
  ByteReader reader_;
};

}  // namespace

char Value::primitive() const {
  constexpr std::array kinds{Kind::boolean,     Kind::byte_value,  Kind::short_value,
                             Kind::char_value,  Kind::int_value,   Kind::long_value,
                             Kind::float_value, Kind::double_value};
  return "ZBSCIJFD"[std::ranges::find(kinds, kind) - kinds.begin()];
}

const Value* Value::element(std::string_view element_name) const {
  const auto found = std::ranges::find(elements, element_name, &Value::name);
  return found == elements.end() ? nullptr : &*found;
}

const Value* find_annotation(const Annotations& annotations, std::string_view type) {
  for (const Annotation& annotation : annotations) {
    if (annotation.value.text == type) return &annotation.value;
  }
  return nullptr;
}

Annotations read_annotations(const DexFile& file, std::uint32_t offset) {
  Annotations annotations;
  if (offset == 0) return annotations;
  ByteReader set = file.at(offset);
  for (std::uint32_t left = set.u32(); left > 0; --left) {
    ByteReader item = file.at(set.u32());
    const auto visibility = static_cast<Annotation::Visibility>(item.u8());
    Value value = ValueReader(file, item).annotation(0);
    if (find_annotation(annotations, value.text) != nullptr) set.fail("an annotation is repeated");
    annotations.push_back({visibility, std::move(value)});
  }
  return annotations;
}

std::vector<Value> read_values(const DexFile& file, ByteReader array) {
  return ValueReader(file, array).array(0);
}

CallSite read_call_site(const DexFile& file, std::uint32_t index) {
  const ByteReader item = file.call_site_item(index);
  const std::vector<Value> values = read_values(file, item);
  if (values.size() < 3 || values[0].kind != Kind::method_handle ||
      values[1].kind != Kind::string || values[2].kind != Kind::method_type) {
    item.fail("a call site is malformed");
  }
  return {.bootstrap = file.method_handle(static_cast<std::uint32_t>(values[0].bits)),
          .name = values[1].text,
          .descriptor = values[2].text,
          .arguments = {values.begin() + 3, values.end()}};
}

}  // namespace capuchin::dex
