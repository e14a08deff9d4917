#include "cli/app_options.h"

#include <fmt/chrono.h>

#include <cstdlib>

#include "base/text.h"

namespace capuchin {
namespace {

ConfigContext context_of(const Apk& apk) {
  return {apk.manifest, environment_variable,
          fmt::format("{:%F}", fmt::localtime(std::time(nullptr)))};
}

}  // namespace

std::string environment_variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value == nullptr ? "" : value;
}

LoadedApp::LoadedApp(const AppOptions& options, const Host& host)
    : apk(read_app(options.files, host.cache)) {
  if (!options.mapping.empty()) apk.mapping = options.mapping;
  for (const std::filesystem::path& path : options.configs)
    read_config(path, context_of(apk), config);
  may_simulate =
      options.phones.serials.empty() && !options.offline && !opens_whole_network(options, host);
  if (may_simulate || (config.stubs.empty() && config.api.operations.empty())) return;
  const std::string& origin =
      config.stubs.empty() ? config.api.operations.front().origin : config.stubs.front().origin;
  throw BadInput(
      origin +
      (!options.phones.serials.empty() ? ": answers cannot be given on a --device"
       : options.offline
           ? ": answers do not go with --offline"
           : ": answers do not go with --allow-network; name the real hosts with --allow-host"));
}

void LoadedApp::add_script(const std::filesystem::path& flow) {
  std::vector<Reaction>& reactions = config.rules.reactions;
  const std::size_t known = reactions.size();
  read_config(flow, context_of(apk), config);
  for (Reaction& added : std::span(reactions).subspan(known)) added.essential = !added.screen;
}

int LoadedApp::api_level_on(const DeviceSettings& phone) const {
  if (phone.api_level != unnamed_api_level) return phone.api_level;
  return usual_api_level(apk.manifest.min_sdk, apk.manifest.target_sdk);
}

DeviceSettings LoadedApp::provided(DeviceSettings phone) const {
  Provisions provisions = config.provisions();
  if (provisions.granted.empty() && provisions.denied.empty()) {
    provisions.granted = phone.provisions.granted;
    provisions.denied = phone.provisions.denied;
  }
  // Android keeps an app without the permission from every socket.
  const bool may_connect =
      std::ranges::count(apk.manifest.permissions, "android.permission.INTERNET") > 0;
  provisions.invented_answers = may_simulate && may_connect && config.invents_answers;
  provisions.simulated_internet = provisions.invented_answers || (may_connect && has_answers());
  phone.provisions = std::move(provisions);
  return phone;
}

bool opens_whole_network(const AppOptions& options, const Host& host) {
  return options.allow_network && host.allowed_hosts.empty();
}

std::string words_of(const AppOptions& options, const Host& host, const std::string& serial) {
  std::string words = serial.empty() ? "" : fmt::format("--device {} ", shell_word(serial));
  if (opens_whole_network(options, host)) words += "--allow-network ";
  // The findings of a recording have their answers with them.
  for (const std::string& name :
       host.real_servers ? std::vector<std::string>() : host.allowed_hosts)
    words += fmt::format("--allow-host {} ", name);
  if (!host.sandbox) words += "--no-sandbox ";
  if (options.offline) words += "--offline ";
  const auto add = [&words](std::string_view option, const std::filesystem::path& path) {
    if (!path.empty()) words += fmt::format("{} {} ", option, shell_word(path.string()));
  };
  for (const std::filesystem::path& config : options.configs) add("--config", config);
  for (const std::filesystem::path& split : options.files.splits) add("--split", split);
  add("--mapping", options.mapping);
  return words;
}

}  // namespace capuchin
