#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "config/config.h"
#include "config/item.h"

// What the readers of the three formats share. All throw BadInput.
namespace capuchin {

// How long a step that is optional waits for its target.
constexpr std::uint32_t optional_timeout_millis = 2000;

// One file that is being read.
struct Reading {
  std::filesystem::path path;
  const ConfigContext& context;
  Config& config;
  Allowance& allowance;
  int depth = 0;

  // Of the file that this one names.
  Reading of(const Item& name) const;
};

using Variables = std::map<std::string, std::string>;

void read_any(const Reading& reading);
void read_toml(const Reading& reading);
// The parts of a TOML file that make up Config::rules.
void read_toml_rules(const Item& root, const Reading& reading);

// These return the steps that begin the flow, and add its other rules to the configuration.
std::vector<ScriptStep> read_flow(const Reading& reading);
std::vector<ScriptStep> read_maestro(const Reading& reading, Variables variables = {});
std::vector<ScriptStep> read_robo(const Reading& reading);

// The item's text with the `variables` put in. Any other ${NAME} stays, and becomes a secret from
// the environment. After `escape`, a ${ is plain text.
std::string with_variables(const Item& item, char escape, const Reading& reading,
                           const Variables& variables = {});

}  // namespace capuchin
