#pragma once

#include "app/prepared_app.h"
#include "device/embedded/embedded_device.h"
#include "hashing/part_graph.h"
#include "translate/translate.h"

namespace capuchin {

struct AnswerSources;
struct SharedAnswerModel;

// An app made ready for the embedded device.
class TranslatedApp : public PreparedApp {
 public:
  // Throws BadInput if the app is damaged, and Error if it, or any app, cannot run here.
  TranslatedApp(const Apk& apk, const Host& host, const Config& config = {});

  // With no layer in front.
  std::unique_ptr<Emulator> make_emulator(const DeviceSettings& phone,
                                          const std::filesystem::path& log,
                                          std::function<bool()> abandon = {}) const;

  void begin_hashing() override;
  BuildHashes hashes() const override { return parts_.get().hashes(); }
  bool is_unchanged(ByteView probes, const BuildHashes& earlier) const override;

  void measure(const ProbeHits& hits, Coverage& coverage) const override;
  Fingerprint probe_numbering() const override {
    return fingerprint(as_text(translation_.probes.bytes()));
  }

 private:
  TranslatedApp(const Apk& apk, const Host& host, const Config& config,
                translate::Translation translation);

  std::unique_ptr<Device> make_bare_device(const DeviceSettings& phone,
                                           const std::filesystem::path& log,
                                           std::function<bool()> abandon,
                                           DeviceRole role) const override;

  translate::Translation translation_;
  EmbeddedOptions device_options_;
  std::shared_ptr<const AnswerSources> sources_;
  std::shared_ptr<SharedAnswerModel> model_;
  std::shared_future<hashing::PartGraph> parts_;
};

}  // namespace capuchin
