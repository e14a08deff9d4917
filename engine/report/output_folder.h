#pragma once

#include <filesystem>
#include <mutex>
#include <set>
#include <string>
#include <string_view>

#include "base/file.h"
#include "report/presentation.h"

namespace capuchin {

// The folder of a run's results. It lists what was written there, so that the next run replaces
// exactly that, and never touches a file of the user's.
class OutputFolder {
 public:
  // It removes no results. Throws BadInput if the folder cannot be written, another run is using
  // it, or somebody else's file is in the way.
  explicit OutputFolder(std::filesystem::path path);

  bool has(const std::string& name) const { return std::filesystem::exists(path_ / name); }

  // It is on the disk when this returns.
  void write_saved_run(const std::string& name, std::string_view content);

  // May be called again as the report grows.
  void write(const Report& report, const Presentation& presentation = {});
  // Only the files from which a CI service takes the verdict.
  void write_verdict(const Report& report, const Presentation& presentation);

  void remove(const std::string& name);
  void remove_logs();
  // Removes the earlier results that have not been written again, but for logs.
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
