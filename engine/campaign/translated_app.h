#pragma once

#include <filesystem>
#include <memory>
#include <thread>

#include "campaign/subject.h"
#include "config/config.h"
#include "device/embedded/embedded_device.h"
#include "explore/knowledge.h"
#include "model/coverage.h"
#include "package/apk.h"
#include "package/mapping.h"
#include "translate/translate.h"

namespace capuchin {

// Where this machine keeps what a run needs.
struct Host {
  std::filesystem::path runtime;
  std::filesystem::path cache;
  bool sandbox = true;
};

// An app made ready for the embedded device.
class TranslatedApp {
 public:
  // Throws BadInput if the app is damaged, and Error if it, or any app, cannot run here.
  // `apk` must outlive it.
  TranslatedApp(const Apk& apk, const Host& host, const Config& config = {});

  const Subject& subject() const { return subject_; }

  // It must not outlive this. `abandon` is as in EmbeddedOptions.
  std::unique_ptr<Device> make_device(const DeviceSettings& phone, const std::filesystem::path& log,
                                      std::function<bool()> abandon = {}) const;

  // The parts of the app that could not be translated or installed.
  const Limits& limits() const { return limits_; }

  // Starts it in the background, where it goes on until it is done or this has ended.
  Analysis analyse(Analysis::Wanted wanted);

  // Fills in all but the activities.
  void measure(const ProbeHits& hits, Coverage& coverage) const;

 private:
  const Apk& apk_;
  Host host_;
  translate::Translation translation_;
  std::unique_ptr<const Mapping> mapping_;
  Limits limits_;
  Subject subject_;
  EmbeddedOptions device_options_;
  std::jthread analyst_;
};

}  // namespace capuchin
