#include <fmt/core.h>

#include <random>

#include "device/adb/deaths.h"
#include "device/adb/drivers/driver.h"

namespace capuchin {
namespace {

class ServerDriver : public Driver {
 public:
  ServerDriver(const Adb& adb, const std::string& dex, const std::string& socket)
      : process_(adb.start(
            fmt::format("CLASSPATH={} app_process / capuchin.phone.Server {}", dex, socket))),
        channel_(adb.connect(socket, process_)) {}

  // The next server, or uiautomator, can begin only once this one has ended.
  ~ServerDriver() override {
    channel_ = Channel(Descriptor());
    try {
      process_.read_to_end({std::chrono::seconds(3)});
    } catch (const Error&) {
      return;  // closing its stream ends it too
    }
  }

  bool can(const Event& /*event*/) const override { return true; }

  Sight perform(const Event& event) override { return ask(wire::event_request(event, {})); }

  std::string screenshot() override {
    return ask_guest(channel_, wire::capture_request({})).picture.png;
  }

  Sight ask(const std::string& request) {
    wire::Answer answer = ask_guest(channel_, request);
    Sight sight{.raw = std::move(answer.observation.screen), .barred = answer.observation.barred};
    if (answer.death) sight.crash = crash_of(*answer.death);
    return sight;
  }

 private:
  Channel process_;
  Channel channel_;
};

}  // namespace

wire::Answer ask_guest(Channel& channel, const std::string& request) {
  channel.send(request, phone_timeout());
  std::optional<wire::Answer> answer = wire::read_answer(channel.receive(phone_timeout()));
  if (!answer) throw ChannelBroken("sent garbage");
  if (answer->failure.find("INJECT_EVENTS") != std::string::npos)
    throw Error(
        "the phone takes no touches from adb. Switch on \"USB debugging (Security settings)\" in "
        "its developer options");
  if (!answer->failure.empty()) throw ChannelBroken("failed: " + answer->failure);
  return std::move(*answer);
}

std::string new_socket_name() { return fmt::format("capuchin-{:08x}", std::random_device()()); }

std::unique_ptr<Driver> make_server_driver(const Adb& adb, const std::string& dex,
                                           const std::string& package,
                                           const std::vector<std::string>& barred_activities) {
  auto driver = std::make_unique<ServerDriver>(adb, dex, new_socket_name());
  driver->ask(wire::server_boot_request(package, barred_activities));
  return driver;
}

}  // namespace capuchin
