#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "device/device.h"
#include "model/code/app_code.h"

namespace capuchin::fakes {

// All that a fake app knows. An install forgets everything but `installs`.
struct AppState {
  std::vector<std::string> pages{"Main"};  // the back stack
  std::map<std::string, std::string> values;
  std::uint32_t waited_millis = 0;
  int installs = 0;  // on this device
  DeviceSettings phone;
  bool called_directly = false;                // the present event is approximate
  std::optional<std::uint32_t> settle_millis;  // of the present event
  bool busy = false;
  std::optional<Crash> crash;
  std::vector<Violation> violations;  // each is reported once

  const std::string& page() const { return pages.back(); }
  void open(const std::string& page) { pages.push_back(page); }
  // The method's name tells one crash from another.
  void crash_in(const std::string& method, const std::string& limit = "");
};

// A button, or without `press` a text field whose content is values[label].
struct Widget {
  std::string label;
  std::function<void()> press;
  std::optional<bool> checked;  // of a check box
};

// Gives the widgets of the page in front, and may change the state as it does so. The page
// "Browser" is another app, where accepting sets values["accepted"]. Menu opens the page "Menu"
// over "Main". values["caption"] is shown above the widgets.
using App = std::function<std::vector<Widget>(AppState&)>;

// Shows an App as a scrolling list, and finds the target of an event by its points alone.
class FakeDevice : public Device {
 public:
  explicit FakeDevice(App app) : app_(std::move(app)) {}

  Observation install(const Sequence& start) override;
  Observation perform(const Event& event) override;
  // A tap's record has a decision for each row down to its own.
  void request_trace(const TraceRequest& trace_request) override { trace_request_ = trace_request; }
  // The "PNG" is the page's name. A page with no widgets is blank, unless it is "Splash".
  Picture capture(const Framing& framing) override;
  std::string log() override { return "on " + shown_page_ + "\n"; }
  ByteView probes() override { return probes_; }
  const Limits& limits() const override { return limits_; }

  // All that it was given, with an install as a launch.
  const std::vector<Event>& history() const { return history_; }

 private:
  Observation take(const Event& event);
  PathTrace path_trace_of(const Event& event, std::uint32_t number) const;
  void touch(const Event& event);
  Observation observe();

  App app_;
  AppState state_;
  std::vector<Widget> widgets_;
  std::string shown_page_;
  std::size_t first_row_ = 0;
  std::map<std::string, std::size_t> probe_of_;
  Bytes probes_ = Bytes(4096);
  Limits limits_;
  std::vector<Event> history_;
  std::optional<TraceRequest> trace_request_;
};

// Its crash in "save" needs Menu, a row far down a list, and a form, in four pages with detours.
std::vector<Widget> notes_app(AppState& state);

inline AppCode app_code() { return {.packages = {"org.example"}}; }

// A tap on the button with that label.
Event tap(const std::string& label);

}  // namespace capuchin::fakes
