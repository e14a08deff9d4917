#pragma once

#include <filesystem>

#include "campaign/subject.h"
#include "device/embedded/embedded_device.h"
#include "model/coverage.h"
#include "package/apk.h"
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
  TranslatedApp(const Apk& apk, const Host& host);

  const Subject& subject() const { return subject_; }
  const EmbeddedOptions& device_options() const { return device_options_; }

  // The code that could not be translated.
  Limits limits() const;

  // Fills in all but the activities. `probes` may be empty.
  void measure(Bytes probes, Coverage& coverage) const;

 private:
  translate::Translation translation_;
  Subject subject_;
  EmbeddedOptions device_options_;
};

}  // namespace capuchin
