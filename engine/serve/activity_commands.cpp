#include <algorithm>
#include <sstream>

#include "device/adb/agent_apk.h"
#include "device/adb/phone_commands.h"
#include "serve/command.h"

namespace capuchin::serve {
namespace {

constexpr auto main_action = "android.intent.action.MAIN";
constexpr auto launcher_category = "android.intent.category.LAUNCHER";

Extra extra_for(Call& call, const std::string& option) {
  const auto known =
      std::ranges::find(extra_options, option == "-e" ? "--es" : option, &ExtraOption::option);
  if (known == extra_options.end()) throw Error("Unknown option: " + option);
  Extra extra{.key = call.next("the key"),
              .type = std::string(known->type),
              .value = call.next("the value")};
  const std::size_t bracket = extra.type.find_first_of("[<");
  if (bracket == std::string::npos) return extra;
  const std::string element = extra.type.ends_with("[]")
                                  ? extra.type.substr(0, bracket)
                                  : extra.type.substr(bracket + 1, extra.type.size() - bracket - 2);
  std::istringstream values(std::exchange(extra.value, {}));
  for (std::string value; std::getline(values, value, ',');) {
    const bool goes_on = !extra.items.empty() && extra.items.back().value.ends_with('\\');
    if (goes_on) extra.items.back().value.back() = ',';
    (goes_on ? extra.items.back() : extra.items.emplace_back(Extra{.type = element})).value +=
        value;
  }
  return extra;
}

Intent intent_for(Call& call, Recipient recipient) {
  Intent intent{.recipient = recipient, .verbatim = true};
  while (call.has_more()) {
    const std::string word = call.next("");
    if (word == "-a") {
      intent.action = call.next("the action");
      intent.blank_action = intent.action.empty();
    } else if (word == "-c") {
      intent.categories.push_back(call.next("the category"));
    } else if (word == "-d") {
      intent.data = call.next("the data");
    } else if (word == "-t") {
      intent.type = call.next("the type");
    } else if (word == "-f") {
      intent.flags = static_cast<int>(std::strtoul(call.next("the flags").c_str(), nullptr, 0));
    } else if (word == "-n" || !word.starts_with('-')) {
      intent.component = word == "-n" ? call.next("the component") : word;
    } else {
      intent.extras.push_back(extra_for(call, word));
    }
  }
  return intent;
}

// Returns the class of "package/class".
std::string open_component(const std::string& name, const Manifest& manifest) {
  if (!name.starts_with(manifest.package + "/"))
    throw Error(fmt::format("name a component of {} with -n", manifest.package));
  std::string own = name.substr(manifest.package.size() + 1);
  if (own.starts_with('.')) own.insert(0, manifest.package);
  const auto found = std::ranges::find(manifest.components, own, &Component::name);
  if (found == manifest.components.end() || !found->enabled)
    throw Error(fmt::format("Error: class {{{}}} does not exist.", name));
  if (!found->exported)
    throw Error(
        fmt::format("java.lang.SecurityException: Permission Denial: {} is not exported", name));
  return own;
}

void start(Call& call, Recipient recipient) {
  const bool waits = call.flag("-W");
  if (call.flag("-S")) call.phone.force_stop();
  Intent intent = intent_for(call, recipient);
  const std::string name = intent.component;
  intent.component = open_component(name, call.phone.manifest());
  call.print("Starting: Intent {{ cmp={} }}", name);
  const bool is_launchers = recipient == Recipient::activity && intent.action == main_action &&
                            intent.categories == Words{launcher_category} && intent.data.empty() &&
                            intent.extras.empty();
  is_launchers ? call.phone.launch({.component = intent.component})
               : call.phone.send({.kind = EventKind::intent, .intent = intent});
  if (waits) call.print("Status: ok\nComplete");
}

// The guest lives until its socket's caller, or this command's, has gone.
void host_guest(Call& call, const std::string& socket, wire::Guest guest) {
  constexpr int pause_millis = 20;
  call.phone.listen(socket, guest);
  while (call.phone.guest_at(socket) && call.streams.stays(pause_millis)) {
  }
  call.phone.stop_listening(socket);
}

void instrument(Call& call) {
  const std::optional<std::string> socket = call.option("socket");
  call.drop_flags();
  const std::string name = call.next("the instrumentation");
  if (!socket || name != fmt::format("{}/capuchin.phone.Agent", agent_package) ||
      std::ranges::count(call.phone.packages(), agent_package) == 0)
    throw Error("INSTRUMENTATION_FAILED: " + name);
  call.phone.force_stop();
  host_guest(call, *socket, wire::Guest::agent);
}

void am(Call& call) {
  call.option("--user");
  const std::string verb = call.next("the command");
  const auto names_the_app = [&] {
    const std::string package = call.next("the package");
    return std::ranges::count(call.phone.packages(), package) > 0 && package != agent_package;
  };
  if (verb == "start" || verb == "start-activity") {
    start(call, Recipient::activity);
  } else if (verb == "startservice" || verb == "start-service") {
    start(call, Recipient::service);
  } else if (verb == "broadcast") {
    start(call, Recipient::receiver);
  } else if (verb == "force-stop") {
    if (names_the_app()) call.phone.force_stop();
  } else if (verb == "kill") {
    if (names_the_app()) call.phone.kill_in_background();
  } else if (verb == "send-trim-memory") {
    if (names_the_app())
      call.phone.send({.kind = EventKind::trim_memory, .number = call.next_number("the level")});
  } else if (verb == "instrument") {
    instrument(call);
  } else {
    throw Error("Unknown command: " + verb);
  }
}

// Tools open an app by having it send a single event.
void monkey(Call& call) {
  call.option("-c");
  if (call.option("-p") != call.phone.manifest().package)
    throw Error("** No activities found to run, monkey aborted.");
  if (call.rest() != Words{"1"})
    throw Error("this one only opens the app; use `capuchin test --strategy monkey`");
  call.phone.open_app();
  call.print("Events injected: 1");
}

// It runs no pushed code, but the worker's own copy of the same classes.
void app_process(Call& call) {
  call.next("the folder");
  if (call.next("the class") != "capuchin.phone.Server")
    throw Error("only Capuchin's device server runs here");
  host_guest(call, call.next("the socket"), wire::Guest::server);
}

void pidof(Call& call) {
  const std::optional<int> pid = call.phone.pid();
  call.status = pid && call.flag(call.phone.manifest().package) ? 0 : 1;
  if (call.status == 0) call.print("{}", pid.value_or(0));
}

}  // namespace

Commands activity_commands() {
  return {{"am", am}, {"app_process", app_process}, {"monkey", monkey}, {"pidof", pidof}};
}

}  // namespace capuchin::serve
