// libFuzzer's way into a target. If CAPUCHIN_SEEDS names a folder, the seeds are written there.

#include <cstdlib>

#include "fuzz/target.h"

// NOLINTBEGIN(readability-identifier-naming): the names are libFuzzer's

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  if (const char* folder = std::getenv("CAPUCHIN_SEEDS")) {
    for (int number = 0; const std::string& seed : capuchin::fuzz::seeds())
      capuchin::write_file(std::filesystem::path(folder) / std::to_string(number++), seed);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  capuchin::fuzz::accepts(capuchin::as_text({data, size}));
  return 0;
}

// NOLINTEND(readability-identifier-naming)
