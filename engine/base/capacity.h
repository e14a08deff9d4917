#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace capuchin {

// The bytes that this process could still use: what the machine has available, capped by the limits
// of its control groups. Nothing when none of that can be read. `root` holds proc/ and sys/.
std::optional<std::uint64_t> usable_memory(const std::filesystem::path& root = "/");

// The cores that this process may keep busy: those it may run on, capped by the quotas of its
// control groups. At least 1.
std::size_t usable_cores(const std::filesystem::path& root = "/");

// Why Android's native code cannot run on that system and processor, as uname names them. Empty if
// it can.
std::string platform_problem(std::string_view system, std::string_view machine);
std::string platform_problem();  // of this machine

}  // namespace capuchin
