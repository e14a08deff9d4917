#pragma once

#include <filesystem>
#include <string>

#include "report/report.h"

namespace capuchin {

// The report for a terminal. `replay_command` lacks only the finding's file, and `folder` is
// where the results were written.
std::string summary(const Report& report, const std::filesystem::path& folder,
                    const std::string& replay_command);

}  // namespace capuchin
