#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <semaphore>
#include <thread>

#include "app/app_under_test.h"
#include "app/device_role.h"
#include "config/config.h"
#include "device/device.h"
#include "hashing/frame_hashes.h"
#include "model/code/build_hashes.h"
#include "model/code/coverage.h"
#include "model/secrets.h"
#include "package/apk.h"
#include "package/mapping.h"
#include "search/analysis.h"

namespace capuchin {

class RealServers;

// Where this machine keeps what a run needs.
struct Host {
  std::filesystem::path runtime;
  std::filesystem::path cache;
  bool sandbox = true;
  int api_level = oldest_api_level;        // of the Android in `runtime`
  std::vector<std::string> allowed_hosts;  // if any, the network leads only to these
  // If set, the engine passes on the requests for real servers, and notes their answers.
  std::shared_ptr<RealServers> real_servers;
};

// An app made ready for one of the back ends.
class PreparedApp {
 public:
  PreparedApp(const PreparedApp&) = delete;
  PreparedApp& operator=(const PreparedApp&) = delete;
  virtual ~PreparedApp() = default;

  const AppUnderTest& under_test() const { return under_test_; }

  // Equal for two runs whose probes mean the same.
  virtual Fingerprint probe_numbering() const { return 0; }

  // It must not outlive this. It asks `abandon` whether it should still be waited for.
  std::unique_ptr<Device> make_device(const DeviceSettings& phone, const std::filesystem::path& log,
                                      std::function<bool()> abandon = {},
                                      DeviceRole role = {}) const;

  // The parts of the app that could not be translated or installed.
  const Limits& limits() const { return limits_; }

  // Once it is begun, it goes on in the background until it is done or this has ended.
  Analysis analyse(Analysis::Wanted wanted);

  // Begins to hash the app's parts in the background, if the back end can tell which of them run.
  virtual void begin_hashing() {}
  // These two wait for that. The first throws Error if it has failed; the second is then false.
  virtual BuildHashes hashes() const { return {}; }
  virtual bool is_unchanged(ByteView /*probes*/, const BuildHashes& /*earlier*/) const {
    return false;
  }

  // As `measure_code` does, if the back end has probes.
  virtual void measure(const ProbeHits& /*hits*/, Coverage& /*coverage*/) const {}

 protected:
  // `classes` are the names of all in the APK, which must outlive this.
  PreparedApp(const Apk& apk, Host host, const Config& config, std::vector<std::string> classes);

  virtual std::unique_ptr<Device> make_bare_device(const DeviceSettings& phone,
                                                   const std::filesystem::path& log,
                                                   std::function<bool()> abandon,
                                                   DeviceRole role) const = 0;

  const Apk& apk() const { return apk_; }
  const Host& host() const { return host_; }
  const Mapping* mapping() const { return mapping_.get(); }
  const Secrets& secrets() const { return secrets_; }
  void add_limit(LimitKind kind, std::string_view detail) { limits_.add(kind, detail); }

 private:
  const Apk& apk_;
  Host host_;
  Secrets secrets_;
  std::unique_ptr<const Mapping> mapping_;
  mutable hashing::FrameHashes frames_;
  Limits limits_;
  AppUnderTest under_test_;
  std::once_flag analysis_wanted_;
  std::counting_semaphore<2> analysis_gate_{0};
  std::jthread analyst_;
};

// The classes that the user's rules keep out of.
std::vector<std::string> barred_activities(const Rules& rules, const Manifest& manifest);

}  // namespace capuchin
