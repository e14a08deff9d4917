#pragma once

#include <optional>

#include "app/prepared_app.h"
#include "device/adb/agent_apk.h"
#include "device/adb/phone.h"

namespace capuchin {

struct Signing {
  std::optional<Signer> agent;  // if there is to be one
  bool resigns_app = false;     // with that key
};

// An app on real phones, one for each job, for as long as this lives.
class InstalledApp : public PreparedApp {
 public:
  // Replaces the app where it is installed. Throws Error.
  InstalledApp(const Apk& apk, const Host& host, const Config& config,
               const std::vector<Adb>& phones, const Signing& signing, Say say);

  std::vector<DeviceSettings> settings() const;

 private:
  InstalledApp(const Apk& apk, const Host& host, const Config& config,
               const std::vector<Adb>& phones, const Signing& signing, Say say,
               const std::vector<std::string>& classes);

  std::unique_ptr<Device> make_bare_device(const DeviceSettings& phone,
                                           const std::filesystem::path& log,
                                           std::function<bool()> abandon,
                                           DeviceRole role) const override;

  PhoneSetup setup_;
  std::vector<std::unique_ptr<Phone>> phones_;
};

}  // namespace capuchin
