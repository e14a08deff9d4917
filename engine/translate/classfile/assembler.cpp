#include "translate/classfile/assembler.h"

#include <algorithm>
#include <utility>

#include "dex/descriptor.h"

namespace capuchin::translate {
namespace {

using enum Bytecode;

constexpr std::string_view string_type = "Ljava/lang/String;";

int slots_of(std::string_view type) { return type == "V" ? 0 : size_of(kind_of(type.front())); }

int parameter_slots(std::string_view descriptor) {
  int slots = 0;
  for (const std::string_view type : dex::Prototype(descriptor).parameters) slots += slots_of(type);
  return slots;
}

// The distance from iaload or iastore to the opcode for this element.
int element_distance(char element) {
  const std::size_t narrow = std::string_view("BCS").find(element == 'Z' ? 'B' : element);
  return narrow == std::string_view::npos ? static_cast<int>(kind_of(element))
                                          : static_cast<int>(all_kinds.size() + narrow);
}

std::optional<Bytecode> opcode_for_constant(Kind kind, std::int64_t bits) {
  switch (kind) {
    case Kind::int32:
      if (bits >= -1 && bits <= 5) return iconst_0 + static_cast<int>(bits);
      break;
    case Kind::int64:
      if (bits == 0 || bits == 1) return lconst_0 + static_cast<int>(bits);
      break;
    case Kind::float32:
      if (bits == 0) return fconst_0;
      break;
    case Kind::float64:
      if (bits == 0) return dconst_0;
      break;
    case Kind::reference:
      return aconst_null;
  }
  return std::nullopt;
}

}  // namespace

Assembler::Local Assembler::new_local(Kind kind) {
  return {kind, std::exchange(local_slots_, local_slots_ + size_of(kind))};
}

void Assembler::access_local(Bytecode family, Bytecode short_family, Local local, int growth) {
  if (local.slot < 4) {
    op(short_family + (4 * static_cast<int>(local.kind) + static_cast<int>(local.slot)), growth);
  } else if (local.slot < 256) {
    op(family + local.kind, growth);
    code_.u8(local.slot);
  } else {
    op(wide, 0);
    op(family + local.kind, growth);
    code_.u16(local.slot);
  }
}

void Assembler::load(Local local) { access_local(iload, iload_0, local, size_of(local.kind)); }

void Assembler::store(Local local) { access_local(istore, istore_0, local, -size_of(local.kind)); }

void Assembler::op(Bytecode code, int growth) {
  code_.u8(static_cast<std::uint8_t>(code));
  depth_ += growth;
  max_depth_ = std::max(max_depth_, depth_);
}

void Assembler::op(Bytecode code, int growth, ConstantPool::Index constant) {
  op(code, growth);
  code_.u16(constant);
}

void Assembler::discard(Kind kind) { op(size_of(kind) == 2 ? pop2 : pop, -size_of(kind)); }

void Assembler::push(Kind kind, std::int64_t bits) {
  if (const std::optional<Bytecode> code = opcode_for_constant(kind, bits)) {
    op(*code, size_of(kind));
  } else if (kind == Kind::int32 && std::in_range<std::int8_t>(bits)) {
    op(bipush, 1);
    code_.u8(bits);
  } else if (kind == Kind::int32 && std::in_range<std::int16_t>(bits)) {
    op(sipush, 1);
    code_.u16(bits);
  } else if (pool_.is_crowded()) {
    compute_number(kind, bits);
  } else if (size_of(kind) == 2) {
    op(ldc2_w, 2, pool_.number(kind, bits));
  } else {
    push_constant(pool_.number(kind, bits));
  }
}

// Adds up signed 16-bit digits, the highest first.
void Assembler::compute_number(Kind kind, std::int64_t bits) {
  const Kind integer = size_of(kind) == 2 ? Kind::int64 : Kind::int32;
  std::vector<std::int16_t> digits;
  for (auto rest = static_cast<std::uint64_t>(bits); std::ssize(digits) < 2L * size_of(kind);) {
    digits.push_back(static_cast<std::int16_t>(rest));
    rest = (rest - digits.back()) >> 16;
  }
  push(integer, 0);
  for (; !digits.empty(); digits.pop_back()) {
    push_int(16);
    op(ishl + integer, -1);
    push_int(digits.back());
    if (integer == Kind::int64) op(i2l, 1);
    op(iadd + integer, -size_of(integer));
  }
  reinterpret_as(kind);
}

void Assembler::reinterpret_as(Kind kind) {
  if (kind == Kind::float32) invoke(invokestatic, {"Ljava/lang/Float;", "intBitsToFloat", "(I)F"});
  if (kind == Kind::float64) {
    invoke(invokestatic, {"Ljava/lang/Double;", "longBitsToDouble", "(J)D"});
  }
}

void Assembler::push_constant(ConstantPool::Index constant) {
  if (constant > 255) return op(ldc_w, 1, constant);
  op(ldc, 1);
  code_.u8(constant);
}

void Assembler::push_string(std::string_view modified_utf8) {
  if (modified_utf8.size() > ConstantPool::longest_text) {
    for (std::string_view rest = modified_utf8; !rest.empty();) {
      std::size_t length = std::min(rest.size(), ConstantPool::longest_text);
      for (int i = 0; i < 2 && length < rest.size() && !dex::starts_character(rest[length]); ++i) {
        --length;
      }
      push_constant(pool_.string(rest.substr(0, length)));
      if (rest.size() < modified_utf8.size()) {
        invoke(invokevirtual, {string_type, "concat", "(Ljava/lang/String;)Ljava/lang/String;"});
      }
      rest.remove_prefix(length);
    }
  } else if (pool_.is_crowded()) {
    const ConstantPool::Substring part = pool_.shared_string(modified_utf8);
    push_constant(part.string);
    push_int(part.begin);
    push_int(part.end);
    invoke(invokevirtual, {string_type, "substring", "(II)Ljava/lang/String;"});
  } else {
    return push_constant(pool_.string(modified_utf8));
  }
  invoke(invokevirtual, {string_type, "intern", "()Ljava/lang/String;"});
}

void Assembler::new_array(std::string_view array_type) {
  const std::string_view element = array_type.substr(1);
  if (element.size() > 1) return op(anewarray, 0, pool_.type(element));
  op(newarray, 0);
  code_.u8(4 + std::string_view("ZCFDBSIJ").find(element));
}

void Assembler::load_element(char element) {
  op(iaload + element_distance(element), size_of(kind_of(element)) - 2);
}

void Assembler::store_element(char element) {
  op(iastore + element_distance(element), -size_of(kind_of(element)) - 2);
}

void Assembler::access_field(Bytecode code, const dex::MemberRef& field) {
  const int value = slots_of(field.descriptor) * (code == getstatic || code == getfield ? 1 : -1);
  op(code, value - (code >= getfield ? 1 : 0), pool_.field(field));
}

void Assembler::invoke(Bytecode code, const dex::MemberRef& method, bool in_interface) {
  const int taken = parameter_slots(method.descriptor) + (code == invokestatic ? 0 : 1);
  op(code, slots_of(dex::result_type(method.descriptor)) - taken,
     pool_.method(method, in_interface));
  if (code == invokeinterface) code_.u8(taken).u8(0);
}

void Assembler::invoke_dynamic(ConstantPool::Index site, std::string_view descriptor) {
  op(invokedynamic, slots_of(dex::result_type(descriptor)) - parameter_slots(descriptor), site);
  code_.u16(0);
}

Label Assembler::new_label() {
  labels_.push_back(0);
  return static_cast<Label>(labels_.size() - 1);
}

void Assembler::place(Label label, int stack_depth) {
  labels_[static_cast<std::size_t>(label)] = position();
  depth_ = stack_depth;
  max_depth_ = std::max(max_depth_, depth_);
}

void Assembler::refer_to(Label target, std::size_t origin, bool is_far) {
  references_.push_back({origin, position(), target, is_far});
  is_far ? code_.u32(0) : code_.u16(0);
}

void Assembler::jump(Label target) {
  const bool is_far = jumps_ == Jumps::far;
  op(is_far ? goto_far : goto_near, 0);
  refer_to(target, position() - 1, is_far);
}

void Assembler::jump_if(Bytecode condition, Label target) {
  const int growth = condition >= if_icmpeq && condition < goto_near ? -2 : -1;
  if (jumps_ == Jumps::near) {
    op(condition, growth);
    refer_to(target, position() - 1, false);
    return;
  }
  constexpr int past_the_jump = 8;
  op(opposite(condition), growth);
  code_.u16(past_the_jump);
  jump(target);
}

void Assembler::switch_on(const std::vector<Case>& cases, Label otherwise) {
  const bool is_dense =
      !cases.empty() && std::int64_t{cases.back().key} - cases.front().key < std::ssize(cases);
  const std::size_t origin = position();
  op(is_dense ? tableswitch : lookupswitch, -1);
  while (position() % 4 != 0) code_.u8(0);
  refer_to(otherwise, origin, true);
  is_dense ? code_.u32(cases.front().key).u32(cases.back().key) : code_.u32(cases.size());
  for (const Case& each : cases) {
    if (!is_dense) code_.u32(each.key);
    refer_to(each.target, origin, true);
  }
}

void Assembler::cover(std::size_t begin, std::size_t end, Label handler, std::string_view type) {
  if (begin == end) return;
  coverage_.push_back(
      {begin, end, handler, type.empty() ? ConstantPool::Index{} : pool_.type(type)});
}

void Assembler::mark_line(std::uint32_t line) {
  if (std::exchange(line_, line) != line)
    lines_.add().u16(position()).u16(line > 0xffff ? 0 : line);
}

std::optional<Output> Assembler::finish() {
  if (std::max({code_.size(), coverage_.size(), std::size_t{local_slots_}}) > 0xffff) {
    return std::nullopt;
  }
  for (const Reference& reference : references_) {
    const auto distance =
        static_cast<std::int64_t>(position_of(reference.target) - reference.origin);
    if (!reference.is_far && !std::in_range<std::int16_t>(distance)) return std::nullopt;
    code_.overwrite(reference.position,
                    reference.is_far ? Output().u32(distance) : Output().u16(distance));
  }

  Output out;
  out.u16(max_depth_).u16(local_slots_).u32(code_.size()).append(code_).u16(coverage_.size());
  for (const Coverage& entry : coverage_) {
    out.u16(entry.begin).u16(entry.end).u16(position_of(entry.handler)).u16(entry.type);
  }
  Table attributes;
  if (lines_.size() > 0) pool_.add_attribute(attributes, "LineNumberTable", lines_.output());
  out.append(attributes.output());
  return out;
}

}  // namespace capuchin::translate
