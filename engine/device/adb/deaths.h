#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "device/wire/wire.h"

namespace capuchin {

// Reads a printed stack trace, a tombstone, or an ANR's reason. Only native frames are marked as
// the APK's, since nothing in the text tells whose a class is.
Crash crash_of(const wire::Death& death);

struct LoggedDeath {
  std::string stamp;  // tells it from every other
  std::string process;
  std::string thread;
  wire::Death death;
};

// In the output of `logcat -v threadtime`, from the crash and the events buffers.
std::vector<LoggedDeath> deaths_in(std::string_view log);

}  // namespace capuchin
