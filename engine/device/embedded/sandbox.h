#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace capuchin {

// A file or folder of the host, and where the sandbox shows it.
struct Mount {
  std::filesystem::path source;
  std::filesystem::path target;
  bool writable = false;
};

enum class Network : std::uint8_t { none, of_host };

// The arguments that run `program` in bubblewrap: with a phone's empty folders, and of the host's
// files only the system's programs and libraries and the `mounts`.
std::vector<std::string> sandboxed(const std::vector<std::string>& program,
                                   const std::vector<Mount>& mounts,
                                   Network network = Network::none);

// Why bubblewrap cannot work here, in one line; empty if it can.
std::optional<std::string> sandbox_problem();

}  // namespace capuchin
