#pragma once

#include <filesystem>
#include <mutex>
#include <string>
#include <string_view>

#include "base/file.h"
#include "model/secrets.h"

namespace capuchin {

// A file that keeps the latest of what workers print, within a bound. Thread-safe.
class WorkerLog {
 public:
  static constexpr std::size_t max_bytes = std::size_t{4} << 20;

  WorkerLog(const std::filesystem::path& path, Secrets secrets);
  ~WorkerLog();

  void append(std::string_view text);

  // The last line that is neither empty nor indented, as a stack's frames are.
  std::string last_words() const;

 private:
  void write(std::string_view masked);

  mutable std::mutex mutex_;
  Descriptor file_;
  Secrets secrets_;
  std::string held_back_;  // may be the start of a secret
  std::size_t size_ = 0;
  std::string tail_;
};

}  // namespace capuchin
