#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "device/adb/client/adb.h"
#include "device/wire/wire.h"

namespace capuchin {

// What a phone shows after an event.
struct Sight {
  Screen raw;
  std::optional<Crash> crash;
  std::string barred;
  std::string limit;
};

// A way to touch a phone and to look at it.
class Driver {
 public:
  virtual ~Driver() = default;

  // Of touches, keys, typing, turning the phone, and waiting.
  virtual bool can(const Event& event) const = 0;
  virtual Sight perform(const Event& event) = 0;

  virtual std::string screenshot() = 0;
};

// Starts the device server, which is the dex file at that path of the phone. Throws Error if it
// cannot run there. `adb` must outlive either driver.
std::unique_ptr<Driver> make_server_driver(const Adb& adb, const std::string& dex,
                                           const std::string& package,
                                           const std::vector<std::string>& barred_activities);

// By `uiautomator dump`, `input` and `logcat`, which every phone has. It writes the file `scratch`
// there.
std::unique_ptr<Driver> make_shell_driver(const Adb& adb, const std::string& scratch,
                                          const std::string& package, Point size);

// One request to the server or the agent. Throws ChannelBroken if it fails at it.
wire::Answer ask_guest(Channel& channel, const std::string& request);

// A name that no earlier server or agent still holds.
std::string new_socket_name();

}  // namespace capuchin
