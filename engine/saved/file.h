#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "saved/saved_run.h"

namespace capuchin {

// It changes only when a reader of the old one would be misled.
constexpr int saved_run_format = 1;

// The line that stands before `content` in the file.
std::string first_line_for(std::string_view content);

// The whole file: a line of "capuchin-run", the format and the SHA-256 of the rest; then the run's
// fields in protobuf's wire format.
std::string encoded(const SavedRun& run);

// It trusts nothing in the file, which may come from another machine. Throws BadInput.
SavedRun decoded(std::string_view file);

// The file of the latest run in that folder. It may not exist.
std::filesystem::path saved_run_in(const std::filesystem::path& folder);

// `path` is a run's folder, or the file in it. Throws BadInput, naming the file.
SavedRun read_saved_run(const std::filesystem::path& path);

}  // namespace capuchin
