#pragma once

#include <filesystem>
#include <optional>
#include <span>

#include "device/adb/client/adb_server.h"
#include "device/adb/phone_commands.h"

namespace capuchin {

struct ShellResult {
  int status = 0;
  std::string output;  // with its errors

  // Without the line break at its end.
  std::string line() const;
};

// One device, as adb reaches it. Its calls throw AdbRefusal and ChannelBroken.
class Adb {
 public:
  Adb(AdbServer server, std::string serial);

  const std::string& serial() const { return serial_; }
  bool is_attached() const;

  ShellResult run(const PhoneCommand& command) const { return run_line(shell_line(command)); }
  ShellResult run_line(const std::string& line) const;

  // The bytes that it prints, for as long as it runs. Closing the channel ends it.
  Channel start(const std::string& line) const;

  // To an abstract socket that `process` is about to listen on. Throws Error, with what the process
  // has printed, if it ends instead.
  Channel connect(const std::string& socket, Channel& process) const;

  void push(std::string_view content, const std::string& path) const;
  // Empty if there is no such file.
  std::optional<std::string> pull(const std::string& path) const;

  // A base and its splits. Throws Error, saying what to do, if the phone refuses them.
  void install(std::span<const std::filesystem::path> files) const;

 private:
  bool has(std::string_view feature) const;
  std::string ask_installer(const std::string& words, std::string_view input = {}) const;

  AdbServer server_;
  std::string serial_;
  std::string features_;
};

// Many times what any command or event needs.
inline Timeout phone_timeout() { return {std::chrono::minutes(2)}; }

}  // namespace capuchin
