#pragma once

#include <filesystem>
#include <iosfwd>

namespace capuchin {

// `capuchin doctor`: prints each check of this machine, with a remedy for each that fails, and says
// whether all passed. `runtime` is empty when no runtime folder is known. Changes nothing.
bool doctor(const std::filesystem::path& runtime, const std::filesystem::path& cache,
            std::ostream& out);

}  // namespace capuchin
