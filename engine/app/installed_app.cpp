#include "app/installed_app.h"

#include <fmt/core.h>

#include "device/adb/phone_device.h"
#include "dex/files.h"

namespace capuchin {

InstalledApp::InstalledApp(const Apk& apk, const Host& host, const Config& config,
                           const std::vector<Adb>& phones, const Signing& signing, Say say)
    : InstalledApp(apk, host, config, phones, signing, std::move(say),
                   dex::class_names(dex::read_files(dex::images_of(apk)))) {}

InstalledApp::InstalledApp(const Apk& apk, const Host& host, const Config& config,
                           const std::vector<Adb>& phones, const Signing& signing, Say say,
                           const std::vector<std::string>& classes)
    : PreparedApp(apk, host, config, classes),
      setup_{.package = apk.manifest.package,
             .apks = apk.files,
             .classes = {classes.begin(), classes.end()},
             .server = host.runtime / "phone" / "phone.dex",
             .files = config.files,
             .barred_activities = barred_activities(config.rules, apk.manifest),
             .say = std::move(say)} {
  if (!std::filesystem::exists(setup_.server))
    throw Error(fmt::format("{} is missing; start Capuchin with the script ./capuchin",
                            setup_.server.string()));
  if (signing.agent) {
    const std::filesystem::path folder = host.cache / "signed" / apk.sha256;
    if (signing.resigns_app) setup_.apks = signed_copies(apk.files, *signing.agent, folder);
    setup_.agent = make_agent_apk(setup_.package, setup_.server, *signing.agent, folder);
  }
  for (const Adb& adb : phones) {
    setup_.say(fmt::format("Installing {} on {}", setup_.package, adb.serial()));
    phones_.push_back(std::make_unique<Phone>(adb, setup_));
  }
}

std::vector<DeviceSettings> InstalledApp::settings() const {
  std::vector<DeviceSettings> all;
  all.reserve(phones_.size());
  for (const auto& phone : phones_) all.push_back(phone->settings());
  return all;
}

// Instrumentation changes how Android treats an app, so nothing is confirmed under it.
std::unique_ptr<Device> InstalledApp::make_bare_device(const DeviceSettings& /*phone*/,
                                                       const std::filesystem::path& /*log*/,
                                                       std::function<bool()> abandon,
                                                       DeviceRole role) const {
  return make_phone_device(*phones_.at(role.job), !setup_.agent.empty() && !role.confirms,
                           std::move(abandon));
}

}  // namespace capuchin
