#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/bytes.h"
#include "base/error.h"
#include "model/code/path_trace.h"
#include "model/events/sequence.h"
#include "model/limits.h"
#include "model/servers/exchange.h"
#include "model/servers/schema.h"
#include "model/servers/stub.h"
#include "model/violation.h"

namespace capuchin {

// The app compared something that was typed with something else.
struct Comparison {
  std::string typed;
  std::string other;
  bool numeric = false;
};

// Of the phone, which the user may change at any time.
enum class Setting : std::uint8_t { network, ringer };

enum class CallResult : std::uint8_t {
  made,     // with live objects alone; or the event was no call
  made_up,  // an object was built or changed for it
  declined  // there is no receiver, or no way to an argument
};

// The objects of the APK's classes that the screen in front and the app's statics lead to.
struct LiveObjects {
  // A view has the object as a listener, or is the object.
  struct Hold {
    NodeRef view;
    std::string class_name;
    std::string as;  // the interface, where the view tells
  };

  std::map<std::string, int> objects;  // by each of their classes
  std::vector<Hold> holds;
  std::vector<NodeRef> virtual_nodes;  // such as Compose's
};

// What a device shows after an event.
struct Observation {
  Screen screen;
  std::optional<Crash> crash;
  std::vector<Violation> violations;  // what else the worker or a layer has found wrong
  bool met_limit = false;
  // For how long after the event began the app had work pending, if it had.
  std::optional<std::uint32_t> pending_millis;
  std::vector<Comparison> comparisons;
  std::set<Setting> consulted;  // by the app, during the event
  std::vector<Intent> sent;     // by the app, to its own activities
  std::vector<Intent> missed;   // each has a component, and an extra that it asked for in vain
  std::string
      barred;  // the screen that the app went for, if the user keeps out of it. Go no further.
  bool doubted = false;  // an assertion will be broken unless a wait mends it
  CallResult call = CallResult::made;
  bool busy = false;  // the app computed for most of the time that it was given
  std::optional<PathTrace> path_trace;
  std::vector<Exchange> exchanges;
  std::vector<ParseHint> parse_hints;
};

struct Framing {
  bool half_size = false;
  std::vector<Rect> hidden;
};

struct Picture {
  std::string png;
  bool blank = true;
};

// The device died or hung, which it has counted under its limits. The next install() replaces it.
class DeviceLost : public Error {
 public:
  using Error::Error;
};

// The caller asked not to wait for the device any longer. The next install() replaces it.
class Abandoned : public Error {
 public:
  Abandoned() : Error("interrupted") {}
};

// An Android that holds one app. Any call may throw DeviceLost or Abandoned.
class Device {
 public:
  virtual ~Device() = default;

  // Returns the app to a fresh install, and starts it. The events are left to the caller. The
  // density and the network stay those that the device was made with.
  virtual Observation install(const Sequence& start) = 0;

  // Gives one part of an event, at its points: see next_part() and aim().
  virtual Observation perform(const Event& event) = 0;

  // The next perform() is to give a PathTrace, if the device can trace.
  virtual void request_trace(const TraceRequest& /*watch*/) {}

  // Whether that part, aimed at the last screen, may be given.
  virtual bool permits(const Event& /*event*/) const { return true; }

  virtual Picture capture(const Framing& framing) = 0;

  // Empty where the heap cannot be searched. Nodes are those of the last screen, but not checked.
  virtual LiveObjects live_objects() { return {}; }

  // The end of what the app has logged since the install.
  virtual std::string log() = 0;

  // One byte for each probe, nonzero if it was ever hit here. What is hit between a direct call and
  // the next install is kept apart, and is what this gives meanwhile. Valid until the next call.
  virtual ByteView probes() = 0;

  // How many probes the app's latest process has hit.
  virtual std::size_t probes_of_the_process() { return 0; }

  // After a crash: the probes of the code that has written what the crash reads. Empty where that
  // cannot be told. A probe's byte changes when it is first hit in a process.
  virtual std::vector<std::uint32_t> writers_for_the_crash() { return {}; }

  // Those that have answered the app since the install, in the order of their ranks.
  virtual std::vector<Stub> stubs_used() const { return {}; }

  // All that were met here.
  virtual const Limits& limits() const = 0;
};

// Makes a device in which nothing has run yet. `name` is that of its log.
using DeviceFactory = std::function<std::unique_ptr<Device>(const std::string& name)>;

}  // namespace capuchin
