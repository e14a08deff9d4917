#pragma once

#include <filesystem>
#include <vector>

#include "cli/commands/test_command.h"

namespace capuchin {

// `capuchin merge`. Of the options it uses those for the results, and the app's path if any.
// `out` may be one of the runs. Throws BadInput, having written nothing.
ExitCode run_merge(const std::vector<std::filesystem::path>& runs, const TestOptions& options);

}  // namespace capuchin
