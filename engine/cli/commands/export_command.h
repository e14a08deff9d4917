#pragma once

#include <filesystem>
#include <iosfwd>
#include <string>
#include <vector>

namespace capuchin {

std::vector<std::string> export_formats();

// `capuchin export`. Throws BadInput.
void run_export(const std::filesystem::path& finding, const std::string& format, std::ostream& out,
                std::ostream& warnings);

}  // namespace capuchin
