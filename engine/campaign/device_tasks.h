#pragma once

#include <functional>
#include <optional>
#include <vector>

namespace capuchin {

// Work for a device when exploring has ended.
struct DeviceTask {
  std::function<void(std::size_t job)> run;
  std::optional<std::size_t> job;  // if only that one's device will do
};

// Begins them in their order, with all the jobs at once. A job stops at its first that throws, and
// the exception is passed on.
void run_on_devices(const std::vector<DeviceTask>& tasks, std::size_t jobs);

}  // namespace capuchin
