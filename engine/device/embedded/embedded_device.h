#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>

#include "blame/blame.h"
#include "device/device.h"
#include "device/wire/wire.h"
#include "model/secrets.h"

namespace capuchin {

class SimulatedInternet;

// A file of the host that is on the phone after each install.
struct PlacedFile {
  std::filesystem::path source;
  std::string target;
};

struct EmbeddedOptions {
  std::filesystem::path runtime;  // the folder that android/build fills
  std::filesystem::path apk;
  std::vector<std::filesystem::path> splits;  // with the APK, the only ones in its folder
  std::filesystem::path classes;              // the jar of translated classes
  std::size_t probe_count = 0;
  std::shared_ptr<const blame::Blame> blame;  // with none, only the worker blames the runtime
  DeviceSettings settings;
  std::vector<PlacedFile> files;
  std::vector<std::string> barred_activities;
  std::shared_ptr<SimulatedInternet> internet;  // may be null
  Secrets secrets;                              // are masked in the log
  bool sandbox = true;
  std::vector<std::string> allowed_hosts;  // if any, the network leads only to these
  std::function<bool()> abandon;           // asked twice a second in a wait; true throws Abandoned
  // Wall time after which a worker counts as hung. Both are many times what a busy machine needs.
  std::chrono::milliseconds boot_timeout = std::chrono::minutes(5);
  std::chrono::milliseconds event_timeout = std::chrono::minutes(1);
};

// A device that also takes any request of the protocol, to stand in for a phone.
class Emulator : public Device {
 public:
  virtual wire::Answer ask(const std::string& request) = 0;
};

// A device that is a worker JVM. The worker starts to boot at once, while the caller goes on, and
// what it prints is appended to `log`.
std::unique_ptr<Emulator> make_embedded_device(EmbeddedOptions options,
                                               const std::filesystem::path& log);

}  // namespace capuchin
