#include "base/version.h"

namespace capuchin {

std::string_view program_version() { return CAPUCHIN_VERSION; }

}  // namespace capuchin
