#pragma once

#include <cstdint>

#include "translate/flow/kind.h"

namespace capuchin::translate {

// The JVM's opcodes. Of a family that differs only in type or in condition, the first is named.
enum class Bytecode : std::uint8_t {
  aconst_null = 0x01,
  iconst_0 = 0x03,
  lconst_0 = 0x09,
  fconst_0 = 0x0b,
  dconst_0 = 0x0e,
  bipush = 0x10,
  sipush = 0x11,
  ldc = 0x12,
  ldc_w = 0x13,
  ldc2_w = 0x14,
  iload = 0x15,
  iload_0 = 0x1a,
  iaload = 0x2e,
  istore = 0x36,
  istore_0 = 0x3b,
  iastore = 0x4f,
  pop = 0x57,
  pop2 = 0x58,
  dup = 0x59,
  swap = 0x5f,
  iadd = 0x60,
  isub = 0x64,
  imul = 0x68,
  idiv = 0x6c,
  irem = 0x70,
  ineg = 0x74,
  ishl = 0x78,
  ishr = 0x7a,
  iushr = 0x7c,
  iand = 0x7e,
  ior = 0x80,
  ixor = 0x82,
  i2l = 0x85,
  i2b = 0x91,
  lcmp = 0x94,
  fcmpl = 0x95,
  dcmpl = 0x97,
  ifeq = 0x99,
  ifne = 0x9a,
  iflt = 0x9b,
  if_icmpeq = 0x9f,
  if_icmpge = 0xa2,
  if_acmpeq = 0xa5,
  goto_near = 0xa7,
  tableswitch = 0xaa,
  lookupswitch = 0xab,
  ireturn = 0xac,
  return_void = 0xb1,
  getstatic = 0xb2,
  putstatic = 0xb3,
  getfield = 0xb4,
  putfield = 0xb5,
  invokevirtual = 0xb6,
  invokespecial = 0xb7,
  invokestatic = 0xb8,
  invokeinterface = 0xb9,
  invokedynamic = 0xba,
  new_object = 0xbb,
  newarray = 0xbc,
  anewarray = 0xbd,
  arraylength = 0xbe,
  athrow = 0xbf,
  checkcast = 0xc0,
  instance_of = 0xc1,
  monitorenter = 0xc2,
  monitorexit = 0xc3,
  wide = 0xc4,
  ifnull = 0xc6,
  goto_far = 0xc8,
};

constexpr Bytecode operator+(Bytecode first, int distance) {
  return static_cast<Bytecode>(static_cast<int>(first) + distance);
}

constexpr Bytecode operator+(Bytecode first, Kind kind) { return first + static_cast<int>(kind); }

// The conditional jump that is taken when this one is not.
constexpr Bytecode opposite(Bytecode condition) {
  const int code = static_cast<int>(condition);
  return static_cast<Bytecode>(condition >= Bytecode::ifnull ? code ^ 1 : ((code + 1) ^ 1) - 1);
}

}  // namespace capuchin::translate
