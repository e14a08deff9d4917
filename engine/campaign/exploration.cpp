#include "campaign/exploration.h"

#include <algorithm>
#include <future>
#include <vector>

#include "base/fingerprint.h"

namespace capuchin {
namespace {

using Strategies = std::vector<std::unique_ptr<Strategy>>;

// A device that cannot even start the app so many times in a row will not get better.
constexpr int max_failed_installs = 3;

// Further launchers tend to be side doors, so they share one episode in four.
const Entry& entry_for(std::size_t episode, const std::vector<Entry>& entries) {
  if (entries.size() == 1 || episode % 4 != 3) return entries.front();
  return entries[1 + episode / 4 % (entries.size() - 1)];
}

std::string run_job(const Job& job, const Strategies& strategies, const Subject& subject,
                    const Plan& plan) {
  Random random(fingerprint(plan.seed, job.number));
  std::vector<std::size_t> events_of(strategies.size());
  int failed_installs = 0;
  for (std::size_t count = 0; !job.budget.exhausted(); ++count) {
    // The strategy that has had the fewest events goes next.
    const auto turn = std::ranges::min_element(events_of);
    Strategy& strategy = *strategies[static_cast<std::size_t>(turn - events_of.begin())];
    Episode episode(job, {plan.device, entry_for(count, subject.entries), plan.seed},
                    strategy.name());
    failed_installs = episode.last_result() == StepResult::lost ? failed_installs + 1 : 0;
    if (failed_installs == max_failed_installs) {
      return "the worker failed again and again at starting the app; see the limits and the logs";
    }
    strategy.explore(episode, random);
    *turn += 1 + episode.length();
  }
  return {};
}

}  // namespace

std::string explore(std::span<const std::unique_ptr<Device>> devices, const Subject& subject,
                    const Plan& plan, Budget& budget, Discoveries& discoveries) {
  Strategies strategies;
  strategies.reserve(plan.strategies.size());
  for (const std::string& name : plan.strategies) strategies.push_back(make_strategy(name));

  std::vector<std::future<std::string>> jobs;
  jobs.reserve(devices.size());
  for (std::size_t number = 0; number < devices.size(); ++number) {
    jobs.push_back(std::async(std::launch::async, [&, number]() -> std::string {
      try {
        return run_job({number, *devices[number], subject.code, budget, discoveries}, strategies,
                       subject, plan);
      } catch (const Abandoned&) {
        return {};
      } catch (const std::exception& error) {
        return error.what();
      }
    }));
  }
  std::vector<std::string> troubles;
  troubles.reserve(jobs.size());
  for (std::future<std::string>& job : jobs) troubles.push_back(job.get());
  // One job that went on to the end has spent the budget for all.
  return std::ranges::count(troubles, "") > 0 ? "" : troubles.front();
}

}  // namespace capuchin
