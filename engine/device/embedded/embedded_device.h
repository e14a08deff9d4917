#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>

#include "device/device.h"

namespace capuchin {

struct EmbeddedOptions {
  std::filesystem::path runtime;  // the folder that android/build fills
  std::filesystem::path apk;
  std::filesystem::path classes;  // the jar of translated classes
  std::size_t probe_count = 0;
  DeviceSettings settings;
  bool sandbox = true;
  std::function<bool()> abandon;  // asked while a worker is silent; true throws Abandoned
  // Wall time after which a worker counts as hung. Both are many times what a busy machine needs.
  std::chrono::milliseconds boot_patience = std::chrono::minutes(5);
  std::chrono::milliseconds event_patience = std::chrono::minutes(1);
};

// A device that is a worker JVM. The worker starts to boot at once, while the caller goes on, and
// what it prints is appended to `log`.
std::unique_ptr<Device> make_embedded_device(EmbeddedOptions options,
                                             const std::filesystem::path& log);

}  // namespace capuchin
