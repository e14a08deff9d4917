#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/file.h"
#include "base/process.h"

namespace capuchin {

// A file or folder of the host, and where the sandbox shows it, read-only.
struct Mount {
  std::filesystem::path source;
  std::filesystem::path target;
};

enum class Network : std::uint8_t { none, of_host };

// A command for bubblewrap, and the file of its filter, which must stay open until it has started.
struct Sandboxed {
  Command command;
  Descriptor filter;
};

// Runs `program` with a phone's empty folders, and of the host's files only the system's programs
// and libraries and the `mounts`. It can start threads, but no process.
Sandboxed sandboxed(Command program, const std::vector<Mount>& mounts,
                    Network network = Network::none);

// Why bubblewrap cannot work here, in one line; empty if it can.
std::optional<std::string> sandbox_problem();

}  // namespace capuchin
