#include "campaign/last_triage.h"

#include <algorithm>
#include <future>
#include <list>
#include <mutex>
#include <numeric>

namespace capuchin {

void judge_all(std::span<const Sighting> cases, std::span<const std::unique_ptr<Device>> devices,
               TriageDesk& desk, bool devices_differ,
               const std::function<void(std::size_t)>& begin) {
  std::mutex mutex;
  std::list<std::size_t> waiting(cases.size());
  std::iota(waiting.begin(), waiting.end(), 0);
  const auto work = [&](std::size_t job) {
    while (true) {
      std::unique_lock lock(mutex);
      const auto next = std::ranges::find_if(
          waiting, [&](std::size_t index) { return !devices_differ || cases[index].job == job; });
      if (next == waiting.end()) return;
      const auto left = std::ranges::count_if(waiting, [&](std::size_t index) {
        return !cases[index].traces.front().sequence.has_call();
      });
      begin(*next);
      Sighting sighting = cases[*next];
      waiting.erase(next);
      lock.unlock();
      sighting.job = job;
      desk.judge_at_the_end(sighting, *devices[job], static_cast<std::size_t>(left));
    }
  };
  std::vector<std::future<void>> jobs;
  jobs.reserve(devices.size());
  for (std::size_t job = 0; job < devices.size(); ++job)
    jobs.push_back(std::async(std::launch::async, work, job));
  for (std::future<void>& job : jobs) job.get();
}

}  // namespace capuchin
