#pragma once

#include <cstdint>
#include <filesystem>
#include <mutex>
#include <set>
#include <string>
#include <string_view>

#include "base/file.h"
#include "report/presentation.h"

namespace capuchin {

// The folder of a run's results. It lists what was written there, so that the next run removes
// exactly that, and never touches a file of the user's.
class OutputFolder {
 public:
  enum class Earlier : std::uint8_t { removed, kept };

  // Throws BadInput, having removed nothing, if the folder cannot be written, another run is using
  // it, or somebody else's file is in the way.
  explicit OutputFolder(std::filesystem::path path, Earlier results = Earlier::removed);

  // It is on the disk when this returns.
  void write_saved_run(std::string_view content);

  // May be called again as the report grows.
  void write(const Report& report, const Presentation& presentation = {});

  // Removes the earlier results that were kept and have not been written again, but for logs.
  void remove_outdated();

  std::filesystem::path log_for(const std::string& device);

 private:
  std::filesystem::path claim(const std::string& name);

  std::filesystem::path path_;
  Descriptor list_;
  std::set<std::string> claimed_;
  std::set<std::string> outdated_;
  std::mutex mutex_;  // of those two
};

}  // namespace capuchin
