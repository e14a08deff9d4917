#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace capuchin::serve {

// The files of adb and the shell. They lie in memory, so no path ever reaches the host, and the app
// does not see them. Thread-safe.
class Storage {
 public:
  static constexpr std::size_t capacity = std::size_t{1} << 30;

  // Throws Error if there is no room.
  void write(const std::string& path, std::string content);
  std::optional<std::string> read(const std::string& path) const;
  // With all below it. Returns whether there was anything.
  bool remove(const std::string& path);

  // Empty if it is no folder.
  std::optional<std::vector<std::string>> list(const std::string& path) const;

 private:
  mutable std::mutex mutex_;
  std::map<std::string, std::string> files_;
};

}  // namespace capuchin::serve
