#include "dex/code/instruction.h"

#include <algorithm>

#include "dex/descriptor.h"
#include "dex/value.h"

namespace capuchin::dex {
namespace {

constexpr std::uint16_t packed_switch_table = 0x0100;
constexpr std::uint16_t sparse_switch_table = 0x0200;
constexpr std::uint16_t array_table = 0x0300;

// The parts of an encoded instruction.
struct Fields {
  Few<Register> registers;
  std::int64_t number = 0;  // A literal, an index, or a distance.
  std::uint16_t prototype = 0;
};

std::int64_t sign_extend(std::uint32_t value, int bits) {
  return static_cast<std::int32_t>(value << (32 - bits)) >> (32 - bits);
}

Fields read_arguments(Format format, std::uint32_t high, ByteReader& code) {
  Fields fields{.number = code.u16()};
  const std::uint32_t rest = code.u16();
  if (format == Format::f35c || format == Format::f45cc) {
    const std::uint32_t count = high >> 4;
    if (count > 5) throw InvalidCode("an instruction has too many arguments");
    const std::uint32_t nibbles = rest | (high & 0xf) << 16;
    for (std::uint32_t i = 0; i < count; ++i) fields.registers.push_back(nibbles >> (4 * i) & 0xf);
  } else {
    for (std::uint32_t i = 0; i < high; ++i) fields.registers.push_back(rest + i);
  }
  if (format == Format::f45cc || format == Format::f4rcc) fields.prototype = code.u16();
  return fields;
}

// `high` is the byte that follows the opcode.
Fields read_fields(const Opcode& info, std::uint32_t high, ByteReader& code) {
  using enum Format;
  const Register a = high & 0xf;
  const Register b = high >> 4;
  switch (info.format) {
    case f10x:
      return {};
    case f12x:
      return {{a, b}};
    case f11n:
      return {{a}, sign_extend(b, 4)};
    case f11x:
      return {{high}};
    case f10t:
      return {{}, sign_extend(high, 8)};
    case f20t:
      return {{}, sign_extend(code.u16(), 16)};
    case f22x:
      return {{high, code.u16()}};
    case f21t:
    case f21s:
      return {{high}, sign_extend(code.u16(), 16)};
    case f21h:
      return {{high}, sign_extend(code.u16(), 16) << (info.type == 'J' ? 48 : 16)};
    case f21c:
      return {{high}, code.u16()};
    case f23x:
      return {{high, code.u8(), code.u8()}};
    case f22b:
      return {{high, code.u8()}, sign_extend(code.u8(), 8)};
    case f22t:
    case f22s:
      return {{a, b}, sign_extend(code.u16(), 16)};
    case f22c:
      return {{a, b}, code.u16()};
    case f30t:
      return {{}, sign_extend(code.u32(), 32)};
    case f32x:
      return {{code.u16(), code.u16()}};
    case f31i:
    case f31t:
      return {{high}, sign_extend(code.u32(), 32)};
    case f31c:
      return {{high}, code.u32()};
    case f51l:
      return {{high}, static_cast<std::int64_t>(code.u64())};
    default:
      return read_arguments(info.format, high, code);
  }
}

// Sorts the registers into the result and the operands.
void assign_registers(Instruction& instruction, Format format, Few<Register> registers) {
  using enum Op;
  const Op op = instruction.op;
  const bool only_reads = registers.empty() || is_if(op) || is_switch(op) || is_invoke(op) ||
                          op == return_from || op == monitor_enter || op == monitor_exit ||
                          op == filled_new_array || op == fill_array_data || op == throw_exception;
  if (op == array_put || op == instance_put || op == static_put) {
    std::rotate(registers.begin(), registers.begin() + 1, registers.end());
  } else if (!only_reads) {
    instruction.result = registers.front();
    const bool in_place = op == check_cast || (is_binary(op) && format == Format::f12x);
    if (!in_place) registers.erase(registers.begin());
  }
  instruction.operands = std::move(registers);
}

void drop_upper_halves(Instruction& call) {
  Few<Register>& registers = call.operands;
  std::size_t kept = call.has_receiver() ? 1 : 0;
  std::size_t next = kept;
  for (const std::string_view parameter : Prototype(call.member.descriptor).parameters) {
    if (next < registers.size()) registers[kept++] = registers[next];
    next += is_wide(parameter.front()) ? 2 : 1;
  }
  if (next != registers.size()) throw InvalidCode("a call has the wrong number of arguments");
  registers.resize(kept);
}

void resolve_index(const DexFile& file, Instruction& instruction, std::uint16_t prototype) {
  using enum Op;
  const Op op = instruction.op;
  const auto index = static_cast<std::uint32_t>(instruction.literal);
  if (op == const_string) {
    instruction.text = file.string(index);
  } else if (op == const_method_type) {
    instruction.text = file.prototype(index);
  } else if (op == const_class || op == check_cast || op == instance_of || op == new_instance ||
             op == new_array || op == filled_new_array) {
    instruction.text = file.type(index);
  } else if (is_field_access(op)) {
    instruction.member = file.field(index);
  } else if (op == invoke_custom) {
    const CallSite site = read_call_site(file, index);
    instruction.member = {.name = site.name, .descriptor = site.descriptor};
  } else if (is_invoke(op)) {
    instruction.member = file.method(index);
    if (op == invoke_polymorphic) instruction.member.descriptor = file.prototype(prototype);
  }
  if (is_invoke(op)) drop_upper_halves(instruction);
}

ByteReader open_table(const ByteReader& code, std::uint32_t address, std::uint16_t expected) {
  if (std::size_t{address} * 2 >= code.position() + code.remaining()) {
    throw InvalidCode("an instruction's table lies outside the method");
  }
  ByteReader table = code.at(std::size_t{address} * 2);
  if (table.u16() != expected) throw InvalidCode("an instruction's table is of the wrong kind");
  return table;
}

void read_switch(DecodedInstruction& decoded, const ByteReader& code, std::uint32_t address) {
  const bool packed = decoded.instruction.op == Op::packed_switch;
  ByteReader table = open_table(code, address, packed ? packed_switch_table : sparse_switch_table);
  const std::uint32_t count = table.u16();
  const std::uint32_t first = packed ? table.u32() : 0;
  for (std::uint32_t i = 0; i < count; ++i) {
    const auto key = static_cast<std::int32_t>(packed ? first + i : table.u32());
    if (i > 0 && key <= decoded.keys.back()) throw InvalidCode("a switch's keys are out of order");
    decoded.keys.push_back(key);
  }
  for (std::uint32_t i = 0; i < count; ++i) {
    decoded.targets.push_back(decoded.instruction.address + table.u32());
  }
}

void follow_distance(DecodedInstruction& decoded, const ByteReader& code) {
  Instruction& instruction = decoded.instruction;
  // The literal of other instructions may be any number.
  const std::uint32_t target =
      instruction.address + static_cast<std::uint32_t>(instruction.literal);
  if (is_if(instruction.op) || instruction.op == Op::jump) {
    decoded.targets = {target};
  } else if (is_switch(instruction.op)) {
    read_switch(decoded, code, target);
  } else if (instruction.op == Op::fill_array_data) {
    ByteReader table = open_table(code, target, array_table);
    const std::size_t width = table.u16();
    instruction.literal = static_cast<std::int64_t>(width);
    instruction.text = as_text(table.take(width * table.u32()));
  }
}

bool skip_table(std::uint16_t first_unit, ByteReader& code) {
  if (first_unit == packed_switch_table) {
    code.skip(4 + std::size_t{code.u16()} * 4);
  } else if (first_unit == sparse_switch_table) {
    code.skip(std::size_t{code.u16()} * 8);
  } else if (first_unit == array_table) {
    const std::size_t width = code.u16();
    code.skip((width * code.u32() + 1) / 2 * 2);
  } else {
    return false;
  }
  return true;
}

}  // namespace

bool Instruction::can_throw() const {
  if (op == Op::divide || op == Op::remainder) return type == 'I' || type == 'J';
  return (op >= Op::const_string && op <= Op::throw_exception) ||
         (op >= Op::array_get && op <= Op::invoke_custom);
}

std::vector<DecodedInstruction> decode(const DexFile& file, ByteView units) {
  std::vector<DecodedInstruction> all;
  all.reserve(units.size() / 3);
  ByteReader code(units, "a dex file");
  while (code.remaining() > 0) {
    const auto address = static_cast<std::uint32_t>(code.position() / 2);
    const std::uint16_t first_unit = code.u16();
    if (skip_table(first_unit, code)) continue;

    DecodedInstruction& decoded = all.emplace_back();
    decoded.opcode = first_unit & 0xff;
    const Opcode& info = opcode(decoded.opcode);
    if (info.op == Op::unused) {
      throw InvalidCode(fmt::format("opcode {:#04x} is not defined", decoded.opcode));
    }
    Fields fields = read_fields(info, first_unit >> 8, code);
    decoded.next_address = static_cast<std::uint32_t>(code.position() / 2);
    decoded.instruction = {.op = info.op,
                           .type = info.type,
                           .converts_to = info.converts_to,
                           .literal = fields.number,
                           .address = address};
    assign_registers(decoded.instruction, info.format, std::move(fields.registers));
    resolve_index(file, decoded.instruction, fields.prototype);
    follow_distance(decoded, code);
  }
  return all;
}

}  // namespace capuchin::dex
