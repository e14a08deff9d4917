#include "device/adb/phone_device.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "device/adb/agent_link.h"
#include "device/adb/manners.h"
#include "device/adb/phone_screen.h"
#include "device/adb/pictures.h"

namespace capuchin {
namespace {

bool is_for_the_shell(const Event& event) {
  using enum EventKind;
  return event.kind == launch || event.kind == intent || event.kind == trim_memory ||
         (event.kind == configure && event.change != SettingsChange{event.change.landscape});
}

class PhoneDevice : public Device {
 public:
  PhoneDevice(Phone& phone, bool with_agent, std::function<bool()> abandon)
      : phone_(phone),
        package_(phone.setup().package),
        with_agent_(with_agent),
        abandon_(std::move(abandon)) {}

  Observation install(const Sequence& start) override {
    DeviceSettings own = phone_.settings();
    own.provisions = start.device.provisions;
    if (own != start.device) throw DeviceLost("the steps are for another phone");
    entry_ = start.entry;
    return guarded([&] {
      agent_.reset();
      phone_.reset(own.provisions);
      if (with_agent_) agent_.emplace(phone_.adb(), new_socket_name());
      return observed(give(Event::launch()));
    });
  }

  Observation perform(const Event& event) override {
    return guarded([&] {
      if (!needs_agent(event, package_)) return observed(give(event));
      const CallResult result = agent_.value().perform(event, screen_, own_limits_);
      Observation seen = observed(settle(event));
      if (event.kind == EventKind::call) seen.call = result;
      return seen;
    });
  }

  bool permits(const Event& event) const override {
    if (!is_mannerly(event, screen_, phone_.settings().density)) return false;
    if (needs_agent(event, package_)) return with_agent_;
    // Android does not end a process that is instrumented.
    if (event.kind == EventKind::kill) return !with_agent_;
    return event.kind == EventKind::accept || is_for_the_shell(event) ||
           guarded([&] { return phone_.driver().can(event); });
  }

  // Whatever else is on someone's phone stays out of the report.
  Picture capture(const Framing& framing) override {
    Framing discreet = framing;
    if (screen_.owner != ScreenOwner::app)
      discreet.hidden.push_back({0, 0, screen_.width, screen_.height});
    return guarded([&] { return framed(phone_.driver().screenshot(), discreet); });
  }

  LiveObjects live_objects() override {
    return guarded([&] { return agent_ ? agent_->live_objects(screen_) : LiveObjects(); });
  }

  std::string log() override {
    if (pid_.empty()) return {};
    return guarded(
        [&] { return phone_.adb().run({"logcat", "-d", "-v", "tag", "--pid=" + pid_}).output; });
  }

  ByteView probes() override { return {}; }

  const Limits& limits() const override {
    limits_ = own_limits_;
    limits_.add(phone_.limits());
    return limits_;
  }

 private:
  template <typename Work>
  std::invoke_result_t<Work> guarded(Work work) const {
    if (abandon_ && abandon_()) throw Abandoned();
    try {
      return work();
    } catch (const AdbRefusal& refusal) {
      phone_.recover(refusal);
    } catch (const ChannelBroken& broken) {
      phone_.recover(broken);
    }
  }

  Sight give(const Event& event) {
    if (event.kind == EventKind::accept) return accept(event);
    if (event.kind == EventKind::kill) return kill(event);
    if (!is_for_the_shell(event)) return phone_.driver().perform(event);
    for (PhoneCommand command : commands_for(event, package_, entry_)) {
      if (event.kind == EventKind::launch && command.at(1) == "start")
        command.insert(command.begin() + 2, "-W");
      const ShellResult result = phone_.adb().run(command);
      if (result.status != 0 || result.output.find("Error") != std::string::npos)
        own_limits_.add(LimitKind::phone_refusal,
                        fmt::format("`{} {}`", command.at(0), command.at(1)));
    }
    if (event.kind == EventKind::launch) {
      const std::string pid = phone_.adb().run({"pidof", package_}).line();
      pid_ = number_in(pid) ? pid : "";
    }
    return settle(event);
  }

  Sight settle(const Event& event) {
    return phone_.driver().perform({.settle_millis = event.settle_millis});
  }

  // Only a permission is given. Any other app holds its owner's data, and may send or call.
  Sight accept(const Event& event) {
    if (screen_.owner != ScreenOwner::other_app) return settle(event);
    if (allow_button_)
      return phone_.driver().perform({.kind = EventKind::tap, .points = {*allow_button_}});
    own_limits_.add(LimitKind::other_app_on_phone);
    return phone_.driver().perform(Event::press(keycode::back));
  }

  // Android kills no app that it has only just stopped.
  Sight kill(const Event& event) {
    constexpr int max_tries = 10;
    Sight sight = phone_.driver().perform(Event::press(keycode::home));
    for (int tries = 0; !sight.crash; ++tries) {
      phone_.adb().run({"am", "kill", package_});
      sight = settle(event);
      if (phone_.adb().run({"pidof", package_}).status != 0) break;
      if (tries < max_tries) continue;
      own_limits_.add(LimitKind::unkillable_process);
      break;
    }
    return sight;
  }

  Observation observed(Sight sight) {
    if (!sight.limit.empty()) own_limits_.add(sight.limit);
    allow_button_ = allow_button_on(sight.raw);
    screen_ = tidied(std::move(sight.raw), package_, phone_.launcher());
    if (sight.crash) {
      for (Thrown& thrown : sight.crash->chain) {
        for (StackFrame& frame : thrown.frames)
          frame.in_apk = frame.in_apk || phone_.setup().classes.contains(frame.class_name);
      }
    }
    return {.screen = screen_,
            .crash = std::move(sight.crash),
            .met_limit = !sight.limit.empty(),
            .barred = sight.barred};
  }

  Phone& phone_;
  const std::string& package_;
  bool with_agent_;
  std::function<bool()> abandon_;
  std::optional<AgentLink> agent_;
  Entry entry_;
  Screen screen_;
  std::optional<Point> allow_button_;
  std::string pid_;
  Limits own_limits_;
  mutable Limits limits_;
};

}  // namespace

std::unique_ptr<Device> make_phone_device(Phone& phone, bool with_agent,
                                          std::function<bool()> abandon) {
  return std::make_unique<PhoneDevice>(phone, with_agent, std::move(abandon));
}

}  // namespace capuchin
