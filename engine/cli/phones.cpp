#include "cli/phones.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <set>

#include "base/text.h"
#include "cli/values.h"

namespace capuchin {
namespace {

void say(const std::string& line) { std::cerr << printable(line) << '\n'; }

// The variables are adb's own.
AdbServer started_server() {
  const std::string socket = environment_variable("ADB_SERVER_SOCKET");
  std::string port = environment_variable("ANDROID_ADB_SERVER_PORT");
  if (!socket.empty()) {
    port = socket.substr(socket.rfind(':') + 1);
    if (socket != "tcp:" + port && socket != "tcp:localhost:" + port &&
        socket != "tcp:127.0.0.1:" + port)
      throw BadInput(
          "ADB_SERVER_SOCKET must name a port of this machine; forward one to the other");
  }
  const AdbServer server(
      port.empty() ? default_adb_port
                   : static_cast<std::uint16_t>(parse_number("adb's port", port, 1, UINT16_MAX)));
  std::vector<std::string> environment;
  for (char** each = environ; *each != nullptr; ++each) environment.emplace_back(*each);
  server.start(environment);
  return server;
}

void ask_to_wipe(const std::string& package, const std::string& serial) {
  const std::string danger = printable(fmt::format(
      "{} is installed on {}. Testing replaces it, and wipes its data", package, serial));
  if (::isatty(STDIN_FILENO) == 0) throw BadInput(danger + "; add --wipe to allow that");
  std::cerr << danger << ". Go on? [y/N] " << std::flush;
  std::string answer;
  std::getline(std::cin, answer);
  if (answer != "y" && answer != "Y" && answer != "yes")
    throw BadInput("the app was left as it is");
}

Signing signing_for(const PhoneOptions& options, const Host& host) {
  if (!options.has_agent()) return {};
  const std::string password = environment_variable("CAPUCHIN_KEY_PASSWORD");
  const bool is_users = !options.agent_key.empty();
  Signer signer{is_users ? options.agent_key : host.cache / "signed" / "keystore",
                is_users && !password.empty() ? password : "android",
                std::filesystem::weakly_canonical(host.runtime / "java").parent_path(),
                environment_variable("PATH")};
  if (!is_users) ensure_key(signer);
  return {std::move(signer), options.resign};
}

}  // namespace

std::vector<Adb> attach_phones(const PhoneOptions& options, const std::string& package) {
  if (options.serials.empty()) {
    if (options.wipe || options.has_agent())
      throw BadInput("--wipe, --agent-key and --resign need --device");
    return {};
  }
  if (!options.agent_key.empty() && !std::filesystem::is_regular_file(options.agent_key))
    throw BadInput(fmt::format("there is no keystore {}", options.agent_key.string()));
  const AdbServer server = started_server();
  const std::vector<Attached> attached = server.devices();
  std::set<std::string> serials;
  for (const std::string& wanted : options.serials) {
    for (std::string& serial : choose_devices(attached, wanted)) serials.insert(std::move(serial));
  }
  std::vector<Adb> phones;
  for (const std::string& serial : serials) {
    if (is_installed(phones.emplace_back(server, serial), package) && !options.wipe)
      ask_to_wipe(package, serial);
  }
  return phones;
}

std::unique_ptr<InstalledApp> install_on(const std::vector<Adb>& phones, const LoadedApp& app,
                                         const PhoneOptions& options, const Host& host) {
  return std::make_unique<InstalledApp>(app.apk, host, app.config, phones,
                                        signing_for(options, host), say);
}

std::vector<std::string> fit_to_phones(RunConfig& run_config, bool has_agent) {
  const std::string the_agent = "the agent (--agent-key or --resign)";
  if (run_config.approximate && !has_agent)
    throw BadInput("on a phone, --actions approximate needs " + the_agent);
  if (run_config.min_coverage)
    throw BadInput("a phone gives no coverage of code, so none can be required");
  std::vector<std::string> notes;
  std::erase_if(run_config.strategies, [&](const std::string& name) {
    const StrategyPlugin::Needs& needs = strategy_named(name).needs;
    const bool lacks_agent = needs.agent && !has_agent;
    if (needs.path_traces || lacks_agent)
      notes.push_back(name + " is left out, since " +
                      (lacks_agent ? "it needs " + the_agent : "a phone cannot trace the app"));
    return needs.path_traces || lacks_agent;
  });
  if (run_config.strategies.empty()) throw BadInput("no strategy is left: " + notes.back());
  for (const std::string& name : run_config.strategies) {
    const std::string_view part = strategy_named(name).needs.without_agent;
    if (!has_agent && !part.empty())
      notes.push_back(fmt::format("{} {}, since the rest needs {}", name, part, the_agent));
  }
  std::ranges::for_each(notes, say);
  return notes;
}

}  // namespace capuchin
