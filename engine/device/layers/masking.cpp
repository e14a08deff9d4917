#include "device/layers/masking.h"

#include <utility>

#include "device/layers/device_layer.h"

namespace capuchin {
namespace {

class Masking : public DeviceLayer {
 public:
  Masking(std::unique_ptr<Device> inner, Secrets secrets)
      : DeviceLayer(std::move(inner)), secrets_(std::move(secrets)) {}

  Observation install(const Sequence& start) override {
    std::vector<Stub> stubs = start.answers.stubs();
    for (Stub& stub : stubs)
      for_each_text(stub, [this](std::string& text) { text = secrets_.revealed(text); });
    Sequence plain = start.with({});
    plain.answers = KeptAnswers(std::move(stubs));
    return masked(masking_errors([&] { return DeviceLayer::install(plain); }));
  }

  Observation perform(const Event& event) override {
    return masked(masking_errors([&] { return DeviceLayer::perform(revealed(event)); }));
  }

  bool permits(const Event& event) const override { return DeviceLayer::permits(revealed(event)); }

  Picture capture(const Framing& framing) override {
    Framing discreet = framing;
    discreet.hidden.insert(discreet.hidden.end(), telling_.begin(), telling_.end());
    return DeviceLayer::capture(discreet);
  }

  std::string log() override { return secrets_.masked(DeviceLayer::log()); }

  std::vector<Stub> stubs_used() const override {
    std::vector<Stub> stubs = DeviceLayer::stubs_used();
    for (Stub& stub : stubs) for_each_text(stub, [this](std::string& text) { mask(text); });
    return stubs;
  }

  const Limits& limits() const override {
    limits_ = {};
    for (const auto& [what, count] : DeviceLayer::limits().counts())
      limits_.add(secrets_.masked(what), count);
    for (const auto& [call, count] : DeviceLayer::limits().unanswered())
      limits_.add_unanswered(secrets_.masked(call), count);
    return limits_;
  }

 private:
  // Why a device was lost may quote the app, or the command that typed a secret.
  template <typename Request>
  Observation masking_errors(const Request& request) const {
    try {
      return request();
    } catch (const DeviceLost& lost) {
      throw DeviceLost(secrets_.masked(lost.what()));
    }
  }

  Event revealed(Event event) const {
    event.text = secrets_.revealed(event.text);
    event.intent.data = secrets_.revealed(event.intent.data);
    return event;
  }

  // Returns whether there was a secret.
  bool mask(std::string& text) const {
    const std::string before = std::exchange(text, secrets_.masked(text));
    return before != text;
  }

  void mask_screen(Screen& screen) {
    telling_.clear();
    for (Window& window : screen.windows) {
      for (Node& node : window.nodes) {
        for (std::string* text : {&node.text, &node.hint, &node.description}) {
          if (mask(*text)) telling_.push_back(node.bounds);
        }
      }
    }
    for (std::string& toast : screen.toasts) mask(toast);
    for (Notification& notification : screen.notifications) {
      mask(notification.title);
      for (std::string& button : notification.buttons) mask(button);
    }
  }

  // Else the solver would type a secret that the app checks for, and the steps would show it.
  void mask_path_trace(PathTrace& path_trace) const {
    for (PathTrace::Term& term : path_trace.terms) {
      auto* text = std::get_if<std::string>(&term.value);
      if (text != nullptr && mask(*text)) path_trace.decisions.clear();
    }
  }

  // A fault may hold a constant of the app, and steps are written to the report.
  void mask_exchange(Exchange& exchange) const {
    mask(exchange.endpoint);
    if (!exchange.faults) return;
    std::vector<Fault> faults = *exchange.faults;
    std::erase_if(faults, [this](Fault fault) { return mask(fault.field) || mask(fault.value); });
    exchange.faults = std::make_shared<std::vector<Fault>>(std::move(faults));
  }

  Observation masked(Observation seen) {
    mask_screen(seen.screen);
    for (Exchange& exchange : seen.exchanges) mask_exchange(exchange);
    // What a secret is compared with is as secret, or nearly.
    std::erase_if(seen.comparisons,
                  [this](Comparison each) { return mask(each.typed) || mask(each.other); });
    // Their extras come as bytes, in which a secret cannot be told.
    for (Intent& intent : seen.sent)
      intent = {.component = intent.component, .verbatim = true, .forced = true};
    if (seen.path_trace) mask_path_trace(*seen.path_trace);
    if (seen.crash) {
      mask(seen.crash->thread);
      mask(seen.crash->limit);
      for (Thrown& thrown : seen.crash->chain) mask(thrown.message);
    }
    for (Violation& violation : seen.violations) {
      mask(violation.thread);
      for (Thrown& thrown : violation.chain) mask(thrown.message);
    }
    return seen;
  }

  Secrets secrets_;
  std::vector<Rect> telling_;  // on the last screen
  mutable Limits limits_;
};

}  // namespace

std::unique_ptr<Device> with_masking(std::unique_ptr<Device> device, Secrets secrets) {
  return std::make_unique<Masking>(std::move(device), std::move(secrets));
}

}  // namespace capuchin
