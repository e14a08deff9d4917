#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "cli/app_options.h"
#include "report/report.h"

namespace capuchin {

struct ServeOptions {
  // Not among the emulators' ports, to which adb would connect unasked.
  std::uint16_t port = 6520;
  std::set<std::string> without;
};

// `capuchin serve`, until it is interrupted.
ExitCode run_serve(const AppOptions& options, const Host& host, DeviceSettings phone,
                   const ServeOptions& serving);

}  // namespace capuchin
