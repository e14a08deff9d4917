#pragma once

#include <optional>
#include <string>

#include "blame/gap.h"
#include "device/device.h"
#include "internet/internet.h"

// Turns the engine's values into the messages of protocol/worker.proto, and back.
namespace capuchin::wire {

// As the worker sees them.
struct BootPaths {
  std::string apk;
  std::string classes;
  std::string coverage;
  std::string root;
  std::vector<std::string> splits;
  std::vector<std::pair<std::string, std::string>> files;  // each with its place on the phone
};

// What Android has said as it ended the app.
struct Death {
  enum class Kind : std::uint8_t { exception, signal, anr };

  Kind kind = Kind::exception;
  std::string text;
};

// The code that runs on a phone.
enum class Guest : std::uint8_t { server, agent };

// What tells whose fault a crash or a violation is.
struct Circumstances {
  std::vector<blame::Gap> gaps;  // that the app's process had met
  std::uint8_t stamp = 0;        // of the probes that it had hit
};

// A violation that a worker has reported. It may yet turn out to be the runtime's fault.
struct Suspect {
  FindingKind kind = FindingKind::exit;
  Crash stack;
  Circumstances circumstances;
};

struct Answer {
  std::string failure;
  Observation observation;
  Picture picture;
  LiveObjects live_objects;
  std::string log;
  Limits limits;
  Circumstances of_crash;
  std::vector<Suspect> suspects;
  bool worn_out = false;
  std::uint8_t stamp = 0;  // of the probes that the latest process has hit
  bool declined = false;   // an install, which a new worker must take
  std::optional<Death> death;
  std::string relayed;             // a guest's answer; empty if its process has ended
  std::optional<Traffic> traffic;  // if there is any, the answer is yet to come
};

// `authority` is that of the simulated internet, or null for none.
std::string boot_request(const BootPaths& paths, const DeviceSettings& settings,
                         const std::vector<std::string>& barred_activities,
                         const std::vector<std::string>& allowed_hosts, const Authority* authority);
std::string delivery_request(const Delivery& delivery);
std::string install_request(const Sequence& start);
std::string event_request(const Event& event, const Entry& entry,
                          const std::optional<TraceRequest>& trace_request = {});
std::string capture_request(const Framing& framing);
std::string log_request();
std::string live_objects_request();

std::string server_boot_request(const std::string& package,
                                const std::vector<std::string>& barred_activities);

// For a worker that stands in for a phone.
std::string relay_request(Guest guest, const std::string& request);
std::string force_stop_request();
std::string permissions_request(const Provisions& provisions);
std::string insertion_request(const std::string& text);

// Empty if the message makes no sense. The app shares the worker's process, so nothing is trusted.
std::optional<Answer> read_answer(const std::string& message);

}  // namespace capuchin::wire
