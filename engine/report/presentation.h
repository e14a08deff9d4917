#pragma once

#include <filesystem>
#include <string>

#include "report/ci/sources.h"
#include "report/report.h"

namespace capuchin {

// What the files of a run need to know besides its results.
struct Presentation {
  FailOn fail_on = FailOn::confirmed;
  std::string replay_command;    // lacks only the finding's file
  std::filesystem::path folder;  // of the results
  Sources sources;

  std::string command_to_replay(const Finding& finding) const;
};

}  // namespace capuchin
