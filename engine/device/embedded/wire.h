#pragma once

#include <optional>
#include <string>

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

struct Answer {
  std::string failure;
  Observation observation;
  Picture picture;
  Census census;
  std::string log;
  Limits limits;
  bool worn_out = false;
};

std::string boot_request(const BootPaths& paths, const DeviceSettings& settings,
                         const std::vector<std::string>& barred_activities);
std::string install_request(const Sequence& start);
std::string event_request(const Event& event, const Entry& entry,
                          const std::optional<Watch>& watch = {});
std::string capture_request(const Framing& framing);
std::string log_request();
std::string census_request();

// Empty if the message makes no sense. The app shares the worker's process, so nothing is trusted.
std::optional<Answer> read_answer(const std::string& message);

}  // namespace capuchin::wire
