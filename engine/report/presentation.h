#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "report/ci/sources.h"
#include "report/report.h"

namespace capuchin {

// What the files of a run need to know besides its results.
struct Presentation {
  FailOn fail_on = FailOn::error;
  std::string replay_command;    // lacks only the finding's file
  std::filesystem::path folder;  // of the results
  Sources sources;
  // With several real phones, the command for the findings of each.
  std::vector<std::pair<DeviceSettings, std::string>> replay_commands_on_phones;

  std::string command_to_replay(const Finding& finding) const;
};

}  // namespace capuchin
