#include <algorithm>
#include <random>

#include "base/text.h"
#include "serve/command.h"

namespace capuchin::serve {
namespace {

bool has_package(const Call& call, const std::string& package) {
  return std::ranges::count(call.phone.packages(), package) > 0;
}

void fail(Call& call, std::string_view reason) {
  call.print("Failure [{}]", reason);
  call.status = 1;
}

// From the input if its size is given, and else from a file.
std::string apk_for(Call& call, const std::optional<std::string>& size) {
  if (size) {
    const double bytes = number_in(*size).value_or(-1);
    if (!(bytes >= 0 && bytes <= Storage::capacity)) throw Error("bad size " + *size);
    return call.read_all(static_cast<std::size_t>(bytes));
  }
  const std::string path = call.next("the file");
  const std::optional<std::string> content = call.phone.storage().read(path);
  if (!content) throw Error("Unable to open file: " + path);
  return *content;
}

void commit(Call& call, const std::vector<std::string>& parts, bool may_downgrade) {
  try {
    call.phone.install(parts, may_downgrade);
    call.print("Success");
  } catch (const BadInput& damage) {
    fail(call, fmt::format("INSTALL_PARSE_FAILED_NOT_APK: {}", damage.what()));
  } catch (const Error& error) {
    const std::string words = error.what();
    fail(call, words.starts_with("INSTALL_") ? words : "INSTALL_FAILED_INTERNAL_ERROR: " + words);
  }
}

// A session is a folder of the storage, as on a phone.
std::string folder_of(Call& call) {
  const std::string folder = fmt::format("/data/app/vmdl{}.tmp/", call.next_number("the session"));
  if (!call.phone.storage().list(folder)) throw Error("there is no such session");
  return folder;
}

void install(Call& call, const std::string& verb) {
  Storage& storage = call.phone.storage();
  const std::optional<std::string> size = call.option("-S");
  const bool may_downgrade = call.flag("-d");
  call.drop_flags();
  if (verb == "install") {
    commit(call, {apk_for(call, size)}, may_downgrade);
  } else if (verb == "install-create") {
    const unsigned session = std::random_device()() % 1'000'000;
    storage.write(fmt::format("/data/app/vmdl{}.tmp/options", session), may_downgrade ? "-d" : "");
    call.print("Success: created install session [{}]", session);
  } else if (verb == "install-write") {
    const std::string folder = folder_of(call);
    const std::string name = folder + "part-" + replaced(call.next("the name"), "/", "_");
    std::string apk = apk_for(call, size);
    const std::size_t streamed = apk.size();
    storage.write(name, std::move(apk));
    call.print("Success: streamed {} bytes", streamed);
  } else {
    const std::string folder = folder_of(call);
    std::vector<std::string> parts;
    for (const std::string& name : storage.list(folder).value_or(Words())) {
      if (name != "options") parts.push_back(storage.read(folder + name).value_or(""));
    }
    const bool downgrades = storage.read(folder + "options") == "-d";
    storage.remove(folder);
    verb == "install-commit" ? commit(call, parts, downgrades) : call.print("Success");
  }
}

void change_app(Call& call, const std::string& verb) {
  call.drop_flags();
  const std::string package = call.next("the package");
  if (verb == "uninstall") {
    call.phone.uninstall(package) ? call.print("Success")
                                  : fail(call, "DELETE_FAILED_INTERNAL_ERROR");
  } else if (!has_package(call, package)) {
    if (verb != "path") throw Error("Unknown package: " + package);
    call.status = 1;
  } else if (verb == "path") {
    call.print("package:/data/app/{}/base.apk", package);
  } else if (verb == "clear") {
    call.phone.clear_data();
    call.print("Success");
  } else {
    const Words permission{call.next("the permission")};
    call.phone.decide(verb == "grant" ? Provisions{.granted = permission}
                                      : Provisions{.denied = permission});
  }
}

void pm(Call& call) {
  call.option("--user");
  const std::string verb = call.next("the command");
  const auto is_among = [&](std::initializer_list<std::string_view> verbs) {
    return std::ranges::count(verbs, verb) > 0;
  };
  if (is_among(
          {"install", "install-create", "install-write", "install-commit", "install-abandon"})) {
    install(call, verb);
  } else if (is_among({"uninstall", "path", "clear", "grant", "set-permission-flags"})) {
    change_app(call, verb);
  } else if (verb == "list" && call.flag("packages")) {
    call.drop_flags();
    const std::string part = call.has_more() ? call.next("") : "";
    for (const std::string& package : call.phone.packages()) {
      if (package.find(part) != std::string::npos) call.print("package:{}", package);
    }
  } else if (verb == "resolve-activity" && call.flag("android.intent.category.HOME")) {
    call.print("{}", VirtualPhone::launcher);
  } else {
    throw Error("Unknown command: " + verb);
  }
}

void night_mode(Call& call) {
  constexpr auto key = "secure/ui_night_mode";
  if (call.next("the mode") != "night") throw Error("only the night mode is known");
  if (call.has_more()) call.phone.change_setting(key, call.next("") == "yes" ? "2" : "1");
  call.print("Night mode: {}", call.phone.setting(key) == "2" ? "yes" : "no");
}

void cmd(Call& call) {
  const std::string service = call.next("the service");
  if (service == "package") {
    pm(call);
  } else if (service == "uimode") {
    night_mode(call);
  } else {
    throw Error("Can't find service: " + service);
  }
}

}  // namespace

Commands package_commands() { return {{"cmd", cmd}, {"pm", pm}}; }

}  // namespace capuchin::serve
