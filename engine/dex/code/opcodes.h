#pragma once

#include <cstdint>
#include <string_view>

namespace capuchin::dex {

// What an instruction does, whatever its encoding and its operands' type.
enum class Op : std::uint8_t {
  unused,
  nop,
  move,
  move_result,
  move_exception,
  return_from,
  constant,
  const_string,
  const_class,
  const_method_handle,
  const_method_type,
  monitor_enter,
  monitor_exit,
  check_cast,
  instance_of,
  array_length,
  new_instance,
  new_array,
  filled_new_array,
  fill_array_data,
  throw_exception,
  jump,
  packed_switch,
  sparse_switch,
  compare_less,     // -1 for NaN; also cmp-long.
  compare_greater,  // 1 for NaN.
  if_eq,
  if_ne,
  if_lt,
  if_ge,
  if_gt,
  if_le,
  array_get,
  array_put,
  instance_get,
  instance_put,
  static_get,
  static_put,
  invoke_virtual,
  invoke_super,
  invoke_direct,
  invoke_static,
  invoke_interface,
  invoke_polymorphic,
  invoke_custom,
  negate,
  bit_not,
  convert,
  add,
  subtract,
  multiply,
  divide,
  remainder,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,
  shift_right_unsigned,
  reverse_subtract,
};

constexpr bool is_if(Op op) { return op >= Op::if_eq && op <= Op::if_le; }
constexpr bool is_switch(Op op) { return op == Op::packed_switch || op == Op::sparse_switch; }
constexpr bool is_field_access(Op op) { return op >= Op::instance_get && op <= Op::static_put; }
constexpr bool is_invoke(Op op) { return op >= Op::invoke_virtual && op <= Op::invoke_custom; }
constexpr bool is_binary(Op op) { return op >= Op::add; }
constexpr bool is_shift(Op op) { return op >= Op::shift_left && op <= Op::shift_right_unsigned; }

// The encodings, by their names in the dex specification. The first digit is the length in units.
enum class Format : std::uint8_t {
  // clang-format off
  f10x, f12x, f11n, f11x, f10t,
  f20t, f22x, f21t, f21s, f21h, f21c, f23x, f22b, f22t, f22s, f22c,
  f30t, f32x, f31i, f31t, f31c, f35c, f3rc,
  f45cc, f4rcc,
  f51l,
  // clang-format on
};

struct Opcode {
  std::string_view name;
  Format format = Format::f10x;
  Op op = Op::unused;
  // The operands' type, as the first letter of a descriptor. Dex does not always say: in moves,
  // constants, returns, array and field accesses, I stands also for F, and J also for D.
  char type = 'V';
  char converts_to = 'V';
};

const Opcode& opcode(std::uint8_t code);

}  // namespace capuchin::dex
