#include "campaign/device_tasks.h"

#include <algorithm>
#include <future>
#include <list>
#include <mutex>

namespace capuchin {

void run_on_devices(const std::vector<DeviceTask>& tasks, std::size_t jobs) {
  std::mutex mutex;
  std::list<DeviceTask> waiting(tasks.begin(), tasks.end());
  const auto work = [&](std::size_t job) {
    while (true) {
      std::unique_lock lock(mutex);
      const auto next = std::ranges::find_if(
          waiting, [&](const DeviceTask& task) { return task.job.value_or(job) == job; });
      if (next == waiting.end()) return;
      const DeviceTask task = std::move(*next);
      waiting.erase(next);
      lock.unlock();
      task.run(job);
    }
  };
  std::vector<std::future<void>> workers;
  workers.reserve(jobs);
  for (std::size_t job = 0; job < jobs; ++job)
    workers.push_back(std::async(std::launch::async, work, job));
  for (std::future<void>& worker : workers) worker.get();
}

}  // namespace capuchin
