#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "campaign/campaign.h"
#include "campaign/translated_app.h"
#include "report/report.h"

namespace capuchin {

struct TestOptions {
  std::filesystem::path app;
  std::filesystem::path out = "capuchin-out";
  Plan plan;  // but for its jobs, phones and script
  std::vector<DeviceSettings> phones;
  bool allow_network = false;
  std::filesystem::path script;
  std::optional<std::size_t> jobs;
  FailOn fail_on = FailOn::confirmed;
  std::string program;  // the word by which the user runs Capuchin
};

// The workers that fit such a machine, leaving memory for the one that confirms.
std::size_t jobs_that_fit(std::size_t cores, std::optional<std::uint64_t> memory);

// `capuchin test`. Unless it throws BadInput, it leaves a report.
ExitCode run_test(const TestOptions& options, const Host& host);

}  // namespace capuchin
