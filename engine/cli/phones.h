#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "app/installed_app.h"
#include "campaign/campaign.h"
#include "cli/app_options.h"

namespace capuchin {

// Those that --device names; none without it. Asks before an app that is there may be wiped, so
// call it while Ctrl-C still ends the program. Throws BadInput.
std::vector<Adb> attach_phones(const PhoneOptions& options, const std::string& package);

// Throws Error.
std::unique_ptr<InstalledApp> install_on(const std::vector<Adb>& phones, const LoadedApp& app,
                                         const PhoneOptions& options, const Host& host);

// Leaves out the strategies that need what a phone lacks, and returns a sentence for each. Throws
// BadInput if none is left, or another option needs it.
std::vector<std::string> fit_to_phones(RunConfig& run_config, bool has_agent);

}  // namespace capuchin
