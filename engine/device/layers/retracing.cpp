#include "device/layers/retracing.h"

#include "device/layers/device_layer.h"

namespace capuchin {
namespace {

class Retracing : public DeviceLayer {
 public:
  Retracing(std::unique_ptr<Device> inner, const Mapping* mapping,
            std::function<Crash(Crash)> in_source)
      : DeviceLayer(std::move(inner)), mapping_(mapping), in_source_(std::move(in_source)) {}

  Observation install(const Sequence& start) override {
    return retraced(DeviceLayer::install(start));
  }

  Observation perform(const Event& event) override { return retraced(DeviceLayer::perform(event)); }

 private:
  // Views are retraced too, so that steps find them in the next build.
  Observation retraced(Observation seen) const {
    if (seen.crash) seen.crash = in_source_(std::move(*seen.crash));
    for (Violation& violation : seen.violations)
      violation.chain = in_source_({.chain = std::move(violation.chain)}).chain;
    if (mapping_ == nullptr) return seen;
    for (Window& window : seen.screen.windows) {
      for (Node& node : window.nodes)
        node.class_name = std::string(mapping_->original_class(node.class_name));
    }
    return seen;
  }

  const Mapping* mapping_;
  std::function<Crash(Crash)> in_source_;
};

}  // namespace

std::unique_ptr<Device> with_retracing(std::unique_ptr<Device> device, const Mapping* mapping,
                                       std::function<Crash(Crash)> in_source) {
  return std::make_unique<Retracing>(std::move(device), mapping, std::move(in_source));
}

}  // namespace capuchin
