#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "device/embedded/embedded_device.h"
#include "model/finding.h"
#include "model/servers/schema.h"
#include "package/manifest.h"
#include "screen/rules.h"

namespace capuchin {

// What is empty is found out from the app.
struct AppChoices {
  std::vector<std::string> packages;
  std::string launcher;  // an activity of the manifest
};

// All that the user's files say. docs/reference/configuration.md describes them.
struct Config {
  Rules rules;
  AppChoices app;
  std::optional<DeviceSettings> phone;  // without provisions
  std::vector<std::string> granted;     // permissions
  std::vector<std::string> denied;
  std::vector<PlacedFile> files;
  std::vector<Stub> stubs;  // in the order of their ranks
  ApiDescription api;
  bool invents_answers = true;
  std::map<std::string, std::string> secrets;
  std::optional<double> min_coverage;
  std::vector<Suppression> suppressions;

  // It answers only what those before it do not.
  void add(Stub stub);
  Provisions provisions() const;
};

// Gives a variable's value, or nothing if it has none.
using VariableLookup = std::function<std::string(const std::string& name)>;

// What the files are checked against.
struct ConfigContext {
  const Manifest& manifest;
  VariableLookup environment;
  std::string today;  // as 2030-12-31
};

// Adds a TOML file, a HAR file, a Maestro flow or a Robo script. Throws BadInput, with the file and
// the line.
void read_config(const std::filesystem::path& path, const ConfigContext& context, Config& config);

// Whether it is a Maestro flow or a Robo script, as against a finding or a sequence.
bool is_flow(const std::filesystem::path& path);

}  // namespace capuchin
