#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "device/wire/channel.h"

namespace capuchin {

constexpr std::uint16_t default_adb_port = 5037;

// The server or the device has refused a request, with this message.
class AdbRefusal : public Error {
 public:
  using Error::Error;
};

struct Attached {
  std::string serial;
  std::string state;  // "device" if it is ready
};

// A client of the adb server on this machine, which does USB, keys and TLS. Its calls throw
// AdbRefusal and ChannelBroken.
class AdbServer {
 public:
  explicit AdbServer(std::uint16_t port) : port_(port) {}

  // Has the program `adb` start it, unless it runs. Throws Error.
  void start(const std::vector<std::string>& environment) const;

  std::vector<Attached> devices() const;
  std::string features_of(const std::string& serial) const;

  // A stream to a service of the device, such as "sync:".
  Channel open(const std::string& serial, const std::string& service) const;

 private:
  Channel request(const std::string& text) const;
  std::string query(const std::string& text) const;

  std::uint16_t port_;
};

// The serials that `wanted` stands for: itself, or with "any" the only one, or with "all" each.
// Throws BadInput, saying what to do, unless they are ready.
std::vector<std::string> choose_devices(std::span<const Attached> attached,
                                        const std::string& wanted);

}  // namespace capuchin
