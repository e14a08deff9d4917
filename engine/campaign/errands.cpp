#include "campaign/errands.h"

#include <algorithm>
#include <future>
#include <list>
#include <mutex>

namespace capuchin {

void run_errands(const std::vector<Errand>& errands, std::size_t jobs) {
  std::mutex mutex;
  std::list<Errand> waiting(errands.begin(), errands.end());
  const auto work = [&](std::size_t job) {
    while (true) {
      std::unique_lock lock(mutex);
      const auto next = std::ranges::find_if(
          waiting, [&](const Errand& errand) { return errand.job.value_or(job) == job; });
      if (next == waiting.end()) return;
      const Errand errand = std::move(*next);
      waiting.erase(next);
      lock.unlock();
      errand.run(job);
    }
  };
  std::vector<std::future<void>> workers;
  workers.reserve(jobs);
  for (std::size_t job = 0; job < jobs; ++job)
    workers.push_back(std::async(std::launch::async, work, job));
  for (std::future<void>& worker : workers) worker.get();
}

}  // namespace capuchin
