#pragma once

#include "cli/app_options.h"
#include "report/report.h"

namespace capuchin {

// `capuchin shell`, on standard input and output.
ExitCode run_shell(const AppOptions& options, const Host& host, DeviceSettings phone);

}  // namespace capuchin
