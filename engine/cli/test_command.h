#pragma once

#include <filesystem>
#include <string>

#include "campaign/campaign.h"
#include "campaign/translated_app.h"
#include "report/report.h"

namespace capuchin {

struct TestOptions {
  std::filesystem::path app;
  std::filesystem::path out = "capuchin-out";
  Plan plan;
  FailOn fail_on = FailOn::confirmed;
  std::string program;  // the word by which the user runs Capuchin
};

// `capuchin test`. Unless it throws BadInput, it leaves a report.
ExitCode run_test(const TestOptions& options, const Host& host);

}  // namespace capuchin
