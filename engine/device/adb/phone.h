#pragma once

#include <filesystem>
#include <memory>
#include <set>

#include "device/adb/drivers/driver.h"
#include "device/adb/kept_settings.h"
#include "device/embedded/embedded_device.h"

namespace capuchin {

struct PhoneSetup {
  std::string package;
  std::vector<std::filesystem::path> apks;  // the base first
  std::set<std::string> classes;            // all that they hold
  std::filesystem::path server;             // the dex file
  std::filesystem::path agent;              // an APK; empty for none
  std::vector<PlacedFile> files;
  std::vector<std::string> barred_activities;
  Say say;
};

bool is_installed(const Adb& adb, const std::string& package);

// Someone's phone, with the app on it. When this ends, the phone is as it was; but an app that was
// there before stays, in the new build and without its data.
class Phone {
 public:
  // Replaces the app. `setup` must outlive it. Throws Error.
  Phone(Adb adb, const PhoneSetup& setup);

  const Adb& adb() const { return adb_; }
  const PhoneSetup& setup() const { return setup_; }
  const DeviceSettings& settings() const { return settings_; }
  const std::string& launcher() const { return launcher_; }

  // Of the phone, and not of one event.
  const Limits& limits() const { return limits_; }

  Driver& driver();

  // Takes the app back to a fresh install, and leaves it stopped.
  void reset(const Provisions& provisions);

  // After a call that has failed. Throws DeviceLost if the phone is there, or soon is again, and
  // else Error.
  [[noreturn]] void recover(const Error& failure);

 private:
  // Commands that take away what was put on the phone.
  class Leavings {
   public:
    explicit Leavings(const Phone& phone) : phone_(phone) {}
    Leavings(const Leavings&) = delete;
    Leavings& operator=(const Leavings&) = delete;
    ~Leavings();

    void add(const PhoneCommand& command) { lines_.insert(0, shell_line(command) + "; "); }

   private:
    const Phone& phone_;
    std::string lines_;
  };

  void read_properties();
  void install();
  void claim_files();

  Adb adb_;
  const PhoneSetup& setup_;
  DeviceSettings settings_;
  std::string launcher_;
  Limits limits_;
  bool is_gone_ = false;
  bool has_server_ = true;
  Leavings leavings_{*this};
  std::optional<KeptSettings> kept_;
  std::unique_ptr<Driver> driver_;
};

}  // namespace capuchin
