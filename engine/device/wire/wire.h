#pragma once

#include <optional>
#include <string>

#include "blame/gap.h"
#include "device/device.h"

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

struct Answer {
  std::string failure;
  Observation observation;
  Picture picture;
  Census census;
  std::string log;
  Limits limits;
  std::vector<blame::Gap> gaps;  // that a process which has crashed had met
  std::uint8_t stamp = 0;        // of the probes that it had hit
  bool worn_out = false;
  bool declined = false;  // an install, which a new worker must take
  std::optional<Death> death;
  std::string relayed;  // a guest's answer; empty if its process has ended
};

std::string boot_request(const BootPaths& paths, const DeviceSettings& settings,
                         const std::vector<std::string>& barred_activities);
std::string install_request(const Sequence& start);
std::string event_request(const Event& event, const Entry& entry,
                          const std::optional<Watch>& watch = {});
std::string capture_request(const Framing& framing);
std::string log_request();
std::string census_request();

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
