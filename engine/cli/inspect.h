#pragma once

#include <filesystem>
#include <iosfwd>

namespace capuchin {

// `capuchin inspect`: prints what can be read from an APK without running it. Throws BadInput
// before it has printed anything.
void inspect(const std::filesystem::path& app, bool json, std::ostream& out);

}  // namespace capuchin
