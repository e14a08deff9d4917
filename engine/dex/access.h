#pragma once

#include <cstdint>

// Access flags. The low sixteen bits mean the same in dex files and in class files.
namespace capuchin::dex::access {

inline constexpr std::uint32_t is_public = 0x1;
inline constexpr std::uint32_t is_private = 0x2;
inline constexpr std::uint32_t is_protected = 0x4;
inline constexpr std::uint32_t is_static = 0x8;
inline constexpr std::uint32_t is_final = 0x10;
inline constexpr std::uint32_t is_synchronized = 0x20;
inline constexpr std::uint32_t is_transient = 0x80;
inline constexpr std::uint32_t is_native = 0x100;
inline constexpr std::uint32_t is_interface = 0x200;
inline constexpr std::uint32_t is_abstract = 0x400;
inline constexpr std::uint32_t is_synthetic = 0x1000;
inline constexpr std::uint32_t is_annotation = 0x2000;
inline constexpr std::uint32_t is_declared_synchronized = 0x20000;

}  // namespace capuchin::dex::access
