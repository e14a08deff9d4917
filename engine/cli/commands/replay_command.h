#pragma once

#include <filesystem>
#include <ostream>

#include "cli/app_options.h"
#include "execute/replay.h"
#include "report/json.h"
#include "report/report.h"

namespace capuchin {

// `capuchin replay`, of a finding, a sequence or a flow. `screenshots` is a folder, or empty.
// Throws Error when a step cannot be taken.
ExitCode run_replay(const AppOptions& options, const std::filesystem::path& steps,
                    const std::filesystem::path& screenshots, const Host& host);

// Tells the steps taken and what came of them, and throws or returns as run_replay does.
ExitCode tell_replay(const SavedFinding& saved, const Replay& result, std::ostream& out);

}  // namespace capuchin
