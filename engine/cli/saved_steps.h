#pragma once

#include <filesystem>

#include "campaign/subject.h"
#include "package/apk.h"
#include "report/json.h"

namespace capuchin {

// Reads a finding or a sequence, and checks that it can be taken on this app. Throws BadInput, or
// Error if the fault is not the user's.
SavedFinding read_steps_for(const Apk& apk, const std::filesystem::path& file, bool allow_network);

// Gives the sequence the app's usual entry, if it names none.
void complete(Sequence& sequence, const Subject& subject);

}  // namespace capuchin
