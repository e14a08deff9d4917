#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "base/file.h"
#include "report/presentation.h"

namespace capuchin {

// The folder of a run's results. It lists what was written there, so that the next run removes
// exactly that, and never touches a file of the user's.
class OutputFolder {
 public:
  // Removes the results of the run before. Throws BadInput, having removed nothing, if the folder
  // cannot be written, another run is using it, or somebody else's file is in the way.
  explicit OutputFolder(std::filesystem::path path);

  // May be called again as the report grows.
  void write(const Report& report, const Presentation& presentation = {});

  std::filesystem::path log_for(const std::string& device);

 private:
  std::filesystem::path claim(const std::string& name);

  std::filesystem::path path_;
  Descriptor list_;
  std::set<std::string> claimed_;
};

}  // namespace capuchin
