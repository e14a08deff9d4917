#pragma once

#include <cstdint>

namespace capuchin::size_limits {

// Each is far above any real app, and low enough that a bomb cannot exhaust memory or disk.
// docs/reference/safety.md lists them.

constexpr std::uint64_t archive = std::uint64_t{8} << 30;
constexpr std::uint64_t entries = 1'000'000;
// Of all entries of an archive but expansion files, and of all APKs of an app.
constexpr std::uint64_t unpacked = std::uint64_t{4} << 30;
constexpr std::uint64_t apks = 2000;

constexpr std::uint64_t packed_file = std::uint64_t{1} << 30;
constexpr std::uint64_t manifest = std::uint64_t{8} << 20;
constexpr std::uint64_t resources = std::uint64_t{256} << 20;
constexpr std::uint64_t all_dex = std::uint64_t{512} << 20;

}  // namespace capuchin::size_limits
