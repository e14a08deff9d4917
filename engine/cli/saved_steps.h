#pragma once

#include <filesystem>

#include "app/app_under_test.h"
#include "cli/app_options.h"
#include "report/json.h"

namespace capuchin {

// Reads a finding or a sequence, and checks that it can be taken on this app, to whose
// configuration it adds the secrets that it names. Throws BadInput, or Error if the fault is not
// the user's.
SavedFinding read_steps_for(LoadedApp& app, const std::filesystem::path& file,
                            const AppOptions& options);

// Gives the sequence the app's usual entry, if it names none.
void complete(Sequence& sequence, const AppUnderTest& under_test);

// To a device of the other back end, or to another phone.
void move_steps(SavedFinding& saved, const DeviceSettings& phone);

}  // namespace capuchin
