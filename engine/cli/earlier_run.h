#pragma once

#include "cli/commands/test_command.h"

namespace capuchin {

// With nothing saved yet, --resume begins a run, so that one command serves for every try.
bool is_resuming(const TestOptions& options);

// Gives the configuration the run that --resume or --start-from names, its budget, and choices of
// its own. Returns the report to add to. Throws BadInput.
Report go_on_from_earlier(const TestOptions& options, const Host& host, const AppIdentity& app,
                          RunConfig& run_config);

}  // namespace capuchin
