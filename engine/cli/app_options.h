#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "app/prepared_app.h"
#include "config/config.h"
#include "package/app_files.h"

namespace capuchin {

// For `--device`.
struct PhoneOptions {
  std::vector<std::string> serials;
  bool wipe = false;
  std::filesystem::path agent_key;
  bool resign = false;

  bool has_agent() const { return resign || !agent_key.empty(); }
};

// What every command that runs an app is told about it.
struct AppOptions {
  AppFiles files;
  std::filesystem::path mapping;
  std::vector<std::filesystem::path> configs;
  bool allow_network = false;
  bool offline = false;
  PhoneOptions phones;
};

struct LoadedApp {
  // These throw BadInput.
  LoadedApp(const AppOptions& options, const Host& host);
  // Adds a flow whose every step must be taken.
  void add_script(const std::filesystem::path& flow);

  // The level that the phone names, else the app's usual one.
  int api_level_on(const DeviceSettings& phone) const;
  // The phone with what the configuration puts on it.
  DeviceSettings provided(DeviceSettings phone) const;
  bool has_answers() const {
    return records || !config.stubs.empty() || !config.api.operations.empty();
  }

  Apk apk;
  Config config;
  bool may_simulate = false;  // no option rules out the simulated internet
  bool records = false;
};

// As against no network, or only the hosts of --allow-host.
bool opens_whole_network(const AppOptions& options, const Host& host);

// The same options, as words for a shell, each with a space after it, for the phone with that
// serial or for none.
std::string words_of(const AppOptions& options, const Host& host, const std::string& serial);

// Empty if the environment has no such variable.
std::string environment_variable(const std::string& name);

}  // namespace capuchin
