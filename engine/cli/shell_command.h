#pragma once

#include <filesystem>

#include "campaign/translated_app.h"
#include "report/report.h"

namespace capuchin {

// `capuchin shell`, on standard input and output.
ExitCode run_shell(const std::filesystem::path& app, const Host& host, const DeviceSettings& phone);

}  // namespace capuchin
