#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "campaign/campaign.h"
#include "cli/app_options.h"
#include "report/presentation.h"

namespace capuchin {

struct TestOptions {
  AppOptions app;
  std::filesystem::path out = "capuchin-out";
  RunConfig run_config;  // but for what the rest of these settle
  std::vector<DeviceSettings> phones;
  std::filesystem::path script;
  std::vector<std::filesystem::path> seed_tests;
  std::filesystem::path baseline;
  std::filesystem::path recording;
  bool resume = false;
  std::filesystem::path start_from;
  std::vector<std::string> required_screens;
  std::vector<std::filesystem::path> sources;
  std::optional<std::size_t> jobs;
  FailOn fail_on = FailOn::error;
  std::string program;  // the word by which the user runs Capuchin
};

// The workers that fit such a machine, leaving memory for the one that confirms.
std::size_t jobs_that_fit(std::size_t cores, std::optional<std::uint64_t> memory);

Presentation presentation_for(const TestOptions& options, const std::string& replay_options,
                              const std::filesystem::path& app);

// `capuchin test`. It leaves a report, unless the input is bad or the report cannot be written.
ExitCode run_test(const TestOptions& options, Host host);

}  // namespace capuchin
