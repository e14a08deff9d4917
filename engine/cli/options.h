#pragma once

#include <CLI/App.hpp>
#include <filesystem>
#include <functional>
#include <string>

#include "cli/commands/serve_command.h"
#include "cli/commands/test_command.h"

// Declares options. What they are given must outlive the parsing.
namespace capuchin {

void add_value(CLI::App& command, const std::string& name, const std::string& placeholder,
               const std::string& help, const std::function<void(const std::string&)>& take);
void add_path(CLI::App& command, const std::string& name, const std::string& placeholder,
              const std::string& help, std::filesystem::path& path);

void add_app_arguments(CLI::App& command, AppFiles& files);
void add_config_option(CLI::App& command, AppOptions& options);
void add_running_options(CLI::App& command, AppOptions& options, Host& host);
void add_phone_options(CLI::App& command, PhoneOptions& options);
void add_serve_options(CLI::App& command, ServeOptions& options);
void add_result_options(CLI::App& command, TestOptions& options);
void add_test_options(CLI::App& command, TestOptions& options);

}  // namespace capuchin
