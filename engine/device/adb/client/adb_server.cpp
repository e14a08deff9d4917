#include "device/adb/client/adb_server.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <sstream>

#include "base/loopback.h"
#include "base/process.h"

namespace capuchin {
namespace {

constexpr std::size_t max_request_bytes = 0xffff;

Timeout brief() { return {std::chrono::seconds(20)}; }

std::string read_counted(Channel& channel) {
  const std::string digits = channel.read(4, brief());
  std::size_t length = 0;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), length, 16).ec != std::errc())
    throw ChannelBroken("sent garbage");
  return channel.read(length, brief());
}

void ask(Channel& channel, const std::string& text) {
  if (text.size() > max_request_bytes) throw AdbRefusal("the command is too long for adb");
  channel.write(fmt::format("{:04x}{}", text.size(), text), brief());
  const std::string status = channel.read(4, brief());
  if (status == "FAIL") throw AdbRefusal(read_counted(channel));
  if (status != "OKAY") throw ChannelBroken("sent garbage");
}

std::string advice_for(std::string_view state) {
  if (state == "unauthorized" || state == "authorizing")
    return "has not allowed this computer. Unlock it, and accept \"Allow USB debugging?\" there";
  if (state.starts_with("no permissions"))
    return "may not be used by you. Join the group plugdev, or add a udev rule for it, and plug it "
           "in again";
  if (state == "offline" || state == "connecting")
    return "is offline. Plug it in again, or run `adb reconnect offline`";
  return fmt::format("is in the state \"{}\". Let it start Android", state);
}

}  // namespace

void AdbServer::start(const std::vector<std::string>& environment) const {
  if (connect_to_loopback(port_)) return;
  ProcessResult result;
  try {
    result = run_process({.arguments = {"adb", "-P", std::to_string(port_), "start-server"},
                          .environment = environment},
                         std::chrono::seconds(30));
  } catch (const Error&) {
    throw Error(
        "adb is not installed. Install the package adb, or put the SDK's platform-tools on PATH");
  }
  if (!connect_to_loopback(port_))
    throw Error(fmt::format("adb did not start on port {}. Try `adb start-server`. It said: {}",
                            port_, result.output));
}

std::vector<Attached> AdbServer::devices() const {
  std::vector<Attached> all;
  std::istringstream lines(query("host:devices"));
  for (Attached each; std::getline(lines, each.serial, '\t') && std::getline(lines, each.state);)
    all.push_back(each);
  return all;
}

std::string AdbServer::features_of(const std::string& serial) const {
  return query(fmt::format("host-serial:{}:features", serial));
}

Channel AdbServer::open(const std::string& serial, const std::string& service) const {
  Channel channel = request("host:transport:" + serial);
  ask(channel, service);
  return channel;
}

Channel AdbServer::request(const std::string& text) const {
  Descriptor socket = connect_to_loopback(port_);
  if (!socket) throw AdbRefusal("the adb server has stopped");
  Channel channel(std::move(socket));
  ask(channel, text);
  return channel;
}

std::string AdbServer::query(const std::string& text) const {
  Channel channel = request(text);
  return read_counted(channel);
}

std::vector<std::string> choose_devices(std::span<const Attached> attached,
                                        const std::string& wanted) {
  if (attached.empty())
    throw BadInput(
        "no device is attached. Plug a phone in and switch on USB debugging, start an emulator, or "
        "use `adb connect`");
  std::vector<std::string> all;
  for (const Attached& each : attached) all.push_back(each.serial);
  if (wanted == "any" && all.size() > 1)
    throw BadInput(fmt::format("several devices are attached. Give --device one of {}, or all",
                               fmt::join(all, ", ")));
  std::vector<std::string> chosen;
  for (const Attached& each : attached) {
    if (wanted != "any" && wanted != "all" && wanted != each.serial) continue;
    if (each.state != "device")
      throw BadInput(fmt::format("the device {} {}", each.serial, advice_for(each.state)));
    chosen.push_back(each.serial);
  }
  if (chosen.empty())
    throw BadInput(fmt::format("there is no device {}. Give --device one of {}", wanted,
                               fmt::join(all, ", ")));
  return chosen;
}

}  // namespace capuchin
