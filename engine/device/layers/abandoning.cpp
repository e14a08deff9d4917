#include "device/layers/abandoning.h"

#include <utility>

#include "device/layers/device_layer.h"

namespace capuchin {
namespace {

class Abandoning : public DeviceLayer {
 public:
  Abandoning(std::unique_ptr<Device> inner, std::function<bool()> abandon)
      : DeviceLayer(std::move(inner)), abandon_(std::move(abandon)) {}

  Observation install(const Sequence& start) override {
    if (abandon_()) throw Abandoned();
    return DeviceLayer::install(start);
  }

  Observation perform(const Event& event) override {
    if (abandon_()) throw Abandoned();
    return DeviceLayer::perform(event);
  }

 private:
  std::function<bool()> abandon_;
};

}  // namespace

std::unique_ptr<Device> with_abandoning(std::unique_ptr<Device> device,
                                        std::function<bool()> abandon) {
  return std::make_unique<Abandoning>(std::move(device), std::move(abandon));
}

}  // namespace capuchin
