#include "campaign/exploration.h"

#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <vector>

#include "base/fingerprint.h"
#include "base/stopwatch.h"
#include "explore/scheduler.h"
#include "explore/seeded.h"
#include "explore/splash.h"
#include "report/plain_words.h"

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

// Throws Error at a step that cannot be taken.
void follow_script(const Sequence& script, Episode& episode) {
  for (std::size_t step = 0; step < script.events.size(); ++step) {
    if (episode.give(script.events[step]).result != StepResult::missed) continue;
    throw Error(fmt::format(
        "step {} of the script ({}) could not be taken: its target is not on the screen", step + 1,
        plain_words(script.events[step])));
  }
}

bool is_scripted(const Plan& plan) {
  return plan.script || std::ranges::any_of(plan.rules.reactions, &Reaction::essential);
}

// A run by time shares out seconds, as so many events each.
constexpr double events_per_second = 300;
// `guided` gains the most at first, and the others start from where it has got to.
constexpr double head_start = 1000;

Scheduler::Terms terms_of(std::string_view name, const Plan& plan) {
  const bool is_named = plan.names_strategies || plan.strategies.size() == 1;
  const bool waits = !is_named && name != "guided" && name != "concolic";
  return {share_of(name, is_named), waits ? head_start : 0};
}

std::string run_job(const Job& job, const Strategies& strategies, Scheduler& scheduler,
                    const Subject& subject, const Plan& plan,
                    const std::function<void(const Job&)>& between_episodes) {
  Random random(fingerprint(plan.seed, plan.variation + job.number));
  int failed_installs = 0;
  for (std::size_t count = 0; !job.budget.exhausted(); ++count) {
    const std::optional<std::size_t> turn =
        scheduler.next([&](std::size_t index) { return strategies[index]->is_finished(); });
    if (!turn) break;
    Strategy& strategy = *strategies[*turn];
    const std::size_t number = (plan.on_real_phones ? count * plan.jobs : count) + job.number;
    const Stopwatch stopwatch;
    Episode episode(job, start_of(number, subject, plan), strategy.name());
    failed_installs = episode.last_result() == StepResult::lost ? failed_installs + 1 : 0;
    if (failed_installs == max_failed_installs) {
      return "the worker failed again and again at starting the app; see the limits and the logs";
    }
    if (plan.script) {
      follow_script(*plan.script, episode);
    } else if (subject.splash_millis > 0 && may_be_splash(episode.screen(), episode.state())) {
      episode.give(Event::wait(subject.splash_millis));
    }
    episode.react();
    const bool always_crashes = episode.last_result() == StepResult::crashed && is_scripted(plan);
    if (always_crashes && plan.phones.size() <= count + 1) break;
    strategy.explore(episode, random);
    const double cost = plan.events ? static_cast<double>(install_cost + episode.length())
                                    : stopwatch.seconds() * events_per_second;
    scheduler.note(*turn, cost, static_cast<double>(episode.gain()));
    if (!job.budget.exhausted()) between_episodes(job);
  }
  return {};
}

}  // namespace

Sequence start_of(std::size_t episode, const Subject& subject, const Plan& plan) {
  const DeviceSettings& phone = plan.phones[episode % plan.phones.size()];
  if (plan.script) return {phone, plan.script->entry, plan.script->seed};
  return {phone, entry_for(episode / plan.phones.size(), subject.entries), plan.seed};
}

std::string explore(std::span<const std::unique_ptr<Device>> devices, const Expedition& expedition,
                    const std::function<void(const Job&)>& between_episodes) {
  const Plan& plan = expedition.plan;
  expedition.knowledge.has_several_strategies = plan.strategies.size() > 1;
  expedition.knowledge.seed_tests = plan.seed_tests;
  Strategies strategies;
  std::vector<Scheduler::Terms> terms;
  if (plan.baseline) {
    strategies.push_back(std::make_unique<Seeded>(
        expedition.knowledge, plan.tactics.shard.part_of(plan.baseline->sequences)));
    terms.emplace_back();
  }
  for (const std::string& name : plan.strategies) {
    strategies.push_back(make_strategy(name, expedition.knowledge));
    terms.push_back(terms_of(name, plan));
  }
  Scheduler scheduler(terms);

  std::vector<std::future<std::string>> jobs;
  jobs.reserve(devices.size());
  for (std::size_t number = 0; number < devices.size(); ++number) {
    jobs.push_back(std::async(std::launch::async, [&, number]() -> std::string {
      try {
        return run_job({number, *devices[number], expedition.subject.code, expedition.budget,
                        expedition.discoveries, plan.rules.reactions, &expedition.rule_log},
                       strategies, scheduler, expedition.subject, plan, between_episodes);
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
  for (const auto& strategy : strategies) strategy->sum_up();
  // What a job failed at may be a bug, though the others have spent the budget.
  std::erase(troubles, "");
  return troubles.empty() ? "" : troubles.front();
}

}  // namespace capuchin
