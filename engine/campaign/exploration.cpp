#include "campaign/exploration.h"

#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <vector>

#include "base/fingerprint.h"
#include "base/stopwatch.h"
#include "report/plain_words.h"
#include "screen/splash.h"

namespace capuchin {
namespace {

// A device that cannot even start the app so many times in a row will not get better.
constexpr int max_failed_installs = 3;

// Further launchers tend to be side entrances, so they share one episode in four.
const Entry& entry_for(std::size_t episode, const std::vector<Entry>& entries) {
  if (entries.size() == 1 || episode % 4 != 3) return entries.front();
  return entries[1 + episode / 4 % (entries.size() - 1)];
}

// Throws Error at a step that cannot be taken.
void follow_script(const Sequence& script, Episode& episode) {
  const Reached reached = episode.reach(script.events, stop_at_a_miss, [&](const Event& event) {
    return episode.give(event).result;
  });
  if (reached.result != StepResult::missed) return;
  throw Error(
      fmt::format("step {} of the script ({}) could not be taken: its target is not on the screen",
                  reached.steps + 1, plain_words(script.events[reached.steps])));
}

bool is_scripted(const RunConfig& config) {
  return config.script || std::ranges::any_of(config.rules.reactions, &Reaction::essential);
}

// A run by time shares out seconds, as so many events each.
constexpr double events_per_second = 300;

std::string run_job(const Job& job, StrategyMix& strategies, const AppUnderTest& under_test,
                    const RunConfig& config,
                    const std::function<void(const Job&)>& between_episodes) {
  Random random(fingerprint(config.seed, config.variation + job.number));
  int failed_installs = 0;
  for (std::size_t count = 0; !job.budget.exhausted(); ++count) {
    const StrategyMix::Member* turn = strategies.next();
    if (turn == nullptr) break;
    const std::size_t number = (config.on_real_phones ? count * config.jobs : count) + job.number;
    const Stopwatch stopwatch;
    Episode episode(job, start_of(number, under_test, config), turn->name);
    failed_installs = episode.last_result() == StepResult::lost ? failed_installs + 1 : 0;
    if (failed_installs == max_failed_installs) {
      return "the worker failed again and again at starting the app; see the limits and the logs";
    }
    if (config.script) {
      follow_script(*config.script, episode);
    } else if (under_test.splash_millis > 0 && may_be_splash(episode.screen(), episode.state())) {
      episode.give(Event::wait(under_test.splash_millis));
    }
    episode.react();
    const bool always_crashes = episode.last_result() == StepResult::crashed && is_scripted(config);
    if (always_crashes && config.phones.size() <= count + 1) break;
    turn->strategy->explore(episode, random);
    const double cost = config.events ? static_cast<double>(install_cost + episode.length())
                                      : stopwatch.seconds() * events_per_second;
    strategies.note(*turn, cost, static_cast<double>(episode.gain()));
    if (!job.budget.exhausted()) between_episodes(job);
  }
  return {};
}

}  // namespace

Sequence start_of(std::size_t episode, const AppUnderTest& under_test, const RunConfig& config) {
  const DeviceSettings& phone = config.phones[episode % config.phones.size()];
  if (config.script)
    return {phone, config.script->entry, config.script->seed, {}, config.script->answers};
  return {phone, entry_for(episode / config.phones.size(), under_test.entries), config.seed};
}

std::string explore(std::span<const std::unique_ptr<Device>> devices, const RunContext& context,
                    const std::function<void(const Job&)>& between_episodes) {
  const RunConfig& config = context.config;

  std::vector<std::future<std::string>> jobs;
  jobs.reserve(devices.size());
  for (std::size_t number = 0; number < devices.size(); ++number) {
    jobs.push_back(std::async(std::launch::async, [&, number]() -> std::string {
      try {
        return run_job({number, *devices[number], context.under_test.code, context.budget,
                        context.discoveries, config.rules.reactions, &context.rule_log},
                       context.strategies, context.under_test, config, between_episodes);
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

  // What a job failed at may be a bug, though the others have spent the budget.
  std::erase(troubles, "");
  return troubles.empty() ? "" : troubles.front();
}

}  // namespace capuchin
