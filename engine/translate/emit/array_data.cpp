#include "translate/emit/array_data.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace capuchin::translate {
namespace {

using enum Bytecode;

constexpr std::size_t most_single_stores = 16;
constexpr std::size_t units_in_a_string = ConstantPool::longest_text / 3;

std::size_t width_of(char element) {
  if (element == 'Z' || element == 'B') return 1;
  if (element == 'C' || element == 'S') return 2;
  return std::size_t{4} * size_of(kind_of(element));
}

std::int64_t signed_number(std::string_view little_endian) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, little_endian.data(), little_endian.size());
  const std::size_t unused = 64 - 8 * little_endian.size();
  return static_cast<std::int64_t>(bits << unused) >> unused;
}

// Modified UTF-8 with a character for each piece of the data.
std::string as_characters(std::string_view data, std::size_t piece_size) {
  Output text;
  for (std::size_t at = 0; at < data.size(); at += piece_size) {
    std::uint16_t unit = 0;
    std::memcpy(&unit, &data[at], piece_size);
    if (unit != 0 && unit < 0x80) {
      text.u8(unit);
    } else if (unit < 0x800) {
      text.u8(0xc0 | unit >> 6).u8(0x80 | (unit & 0x3f));
    } else {
      text.u8(0xe0 | unit >> 12).u8(0x80 | (unit >> 6 & 0x3f)).u8(0x80 | (unit & 0x3f));
    }
  }
  return text.bytes();
}

// Pushes element `index` of a string that has so many characters for each.
void read_element(Assembler& out, ConstantPool::Index string, Assembler::Local index,
                  int characters, Kind kind) {
  const Kind integer = size_of(kind) == 2 ? Kind::int64 : Kind::int32;
  for (int i = 0; i < characters; ++i) {
    out.push_constant(string);
    out.load(index);
    if (characters > 1) {
      out.push_int(characters);
      out.op(imul, -1);
      out.push_int(i);
      out.op(iadd, -1);
    }
    out.invoke(invokevirtual, {"Ljava/lang/String;", "charAt", "(I)C"});
    if (integer == Kind::int64) out.op(i2l, 1);
    if (i > 0) {
      out.push_int(16L * i);
      out.op(ishl + integer, -1);
      out.op(ior + integer, -size_of(integer));
    }
  }
  out.reinterpret_as(kind);
}

// A loop that copies the data out of a string constant, from its end down to element `first`.
void copy_from_string(Assembler& out, char element, std::string_view data, std::size_t first,
                      Assembler::Local index) {
  const std::size_t width = width_of(element);
  const std::size_t piece_size = std::min<std::size_t>(width, 2);
  const Label again = out.new_label();
  out.push_int(static_cast<std::int64_t>(data.size() / width));
  out.store(index);
  out.place(again, 1);
  out.load(index);
  out.push_int(1);
  out.op(isub, -1);
  out.store(index);

  out.op(dup, 1);
  out.load(index);
  out.push_int(static_cast<std::int64_t>(first));
  out.op(iadd, -1);
  read_element(out, out.pool().string(as_characters(data, piece_size)), index,
               static_cast<int>(width / piece_size), kind_of(element));
  out.store_element(element);
  out.load(index);
  out.jump_if(ifne, again);
}

}  // namespace

void write_array_data(Assembler& out, char element, const dex::Instruction& fill,
                      Assembler::Local index) {
  const std::size_t width = width_of(element);
  if (std::cmp_not_equal(fill.literal, width)) {
    throw dex::InvalidCode("array data does not fit its array");
  }
  const std::size_t count = fill.text.size() / width;
  if (count <= most_single_stores) {
    for (std::size_t i = count; i-- > 0;) {
      out.op(dup, 1);
      out.push_int(static_cast<std::int64_t>(i));
      out.push(kind_of(element), signed_number(fill.text.substr(i * width, width)));
      out.store_element(element);
    }
  } else {
    const std::size_t in_a_string = units_in_a_string / ((width + 1) / 2);
    for (std::size_t end = count; end > 0;) {
      const std::size_t first = end - std::min(end, in_a_string);
      copy_from_string(out, element, fill.text.substr(first * width, (end - first) * width), first,
                       index);
      end = first;
    }
  }
  out.discard(Kind::reference);
}

}  // namespace capuchin::translate
