# Writes to OUTPUT a header with the hash of FILES. A cache's key holds it, so that no result
# outlives the code that made it.
set(hashes "")
foreach(file IN LISTS FILES)
  file(SHA256 ${file} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA256 hash "${hashes}")
file(WRITE ${OUTPUT} "#pragma once

#include <string_view>

namespace capuchin::${LAYER} {
inline constexpr std::string_view sources_hash = \"${hash}\";
}
")
