#pragma once

#include <memory>

#include "device/device.h"

namespace capuchin {

// A device in front of another, which it leaves as it is unless a subclass says otherwise.
class DeviceLayer : public Device {
 public:
  explicit DeviceLayer(std::unique_ptr<Device> inner) : inner_(std::move(inner)) {}

  Observation install(const Sequence& start) override { return inner_->install(start); }
  Observation perform(const Event& event) override { return inner_->perform(event); }
  void request_trace(const TraceRequest& trace_request) override {
    inner_->request_trace(trace_request);
  }
  bool permits(const Event& event) const override { return inner_->permits(event); }
  Picture capture(const Framing& framing) override { return inner_->capture(framing); }
  LiveObjects live_objects() override { return inner_->live_objects(); }
  std::string log() override { return inner_->log(); }
  ByteView probes() override { return inner_->probes(); }
  std::size_t probes_of_the_process() override { return inner_->probes_of_the_process(); }
  std::vector<std::uint32_t> writers_for_the_crash() override {
    return inner_->writers_for_the_crash();
  }
  std::vector<Stub> stubs_used() const override { return inner_->stubs_used(); }
  const Limits& limits() const override { return inner_->limits(); }

 private:
  std::unique_ptr<Device> inner_;
};

}  // namespace capuchin
