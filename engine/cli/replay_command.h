#pragma once

#include <filesystem>
#include <ostream>

#include "campaign/translated_app.h"
#include "report/json.h"
#include "report/report.h"
#include "triage/replay.h"

namespace capuchin {

// `capuchin replay`. Throws Error when a step cannot be taken.
ExitCode run_replay(const std::filesystem::path& app, const std::filesystem::path& finding,
                    const Host& host, bool allow_network);

// Tells the steps taken and what came of them, and throws or returns as run_replay does.
ExitCode tell_replay(const SavedFinding& saved, const Replay& result, std::ostream& out);

}  // namespace capuchin
