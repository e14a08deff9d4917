#include "campaign/keeper.h"

#include <condition_variable>
#include <utility>

#include "campaign/rule_review.h"
#include "campaign/standing.h"

namespace capuchin {
namespace {

// With the time that a save takes, this is what a kill can cost.
constexpr std::chrono::seconds period{3};
// The probes are saved each time. Working out their lines takes no more than this share of a core.
constexpr double measuring_share = 0.01;

}  // namespace

Keeper::Keeper(const Expedition& expedition, const TriageDesk& desk, const Surroundings& world,
               std::function<Moment()> clock)
    : expedition_(expedition),
      desk_(desk),
      world_(world),
      clock_(std::move(clock)),
      limits_(expedition.plan.jobs) {}

void Keeper::start(Report heading) {
  {
    const std::scoped_lock lock(mutex_);
    heading_ = std::move(heading);
  }
  if (!world_.keep || ticker_.joinable()) return;
  ticker_ = std::jthread([this](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    while (!std::condition_variable_any().wait_for(lock, stop, period,
                                                   [&stop] { return stop.stop_requested(); }))
      save(false);
  });
}

void Keeper::note_limits(std::size_t job, const Limits& limits) {
  const std::scoped_lock lock(limits_mutex_);
  limits_.at(job) = limits;
}

void Keeper::save() { save(true); }

void Keeper::save(bool with_report) {
  const std::scoped_lock lock(mutex_);
  if (has_failed_) return;
  try {
    const std::size_t crashes = expedition_.discoveries.crash_count();
    with_report = std::exchange(reported_crashes_, crashes) != crashes || with_report;
    SavedRun run = take_stock(heading_);
    run.report.reason = unfinished;
    {
      const std::scoped_lock limits_lock(limits_mutex_);
      for (const Limits& limits : limits_) run.report.limits.add(limits);
    }
    // First, so that a run that goes on has all that a report has told.
    if (world_.keep) world_.keep(run);
    if (!with_report) return;
    run.report.sequences = expedition_.knowledge.stock.sequences();
    world_.save(run.report);
  } catch (const std::exception& error) {
    failure_ = error.what();
    has_failed_ = true;
  }
}

SavedRun Keeper::finish(Report heading) {
  ticker_ = {};
  const std::scoped_lock lock(mutex_);
  if (has_failed_) throw Error(failure_);
  measuring_seconds_ = 0;
  SavedRun run = take_stock(std::move(heading));
  run.report.sequences = expedition_.knowledge.stock.sequences();
  return run;
}

void Keeper::measure(const ProbeHits& hits) {
  if (measured_gains_ == hits.moments.size() ||
      since_measuring_.seconds() * measuring_share < measuring_seconds_)
    return;
  since_measuring_ = Stopwatch();
  measured_gains_ = hits.moments.size();
  coverage_ = {};
  world_.measure(hits, coverage_);
  if (!hits.first_without_calls.empty()) {
    Coverage without_calls;
    world_.measure({.first = hits.first_without_calls, .moments = hits.moments}, without_calls);
    coverage_.marks.own_without_calls = std::move(without_calls.marks.own);
  }
  const std::optional<SavedRun>& earlier = expedition_.plan.earlier;
  if (earlier && coverage_.marks.can_unite(earlier->report.coverage.marks))
    coverage_.marks.unite(earlier->report.coverage.marks);
  coverage_.count_marks();
  measuring_seconds_ = since_measuring_.seconds();
}

SavedRun Keeper::take_stock(Report report) {
  const auto& [subject, plan, budget, discoveries, knowledge, rule_log] = expedition_;
  const Moment now = clock_();
  report.events = now.events;
  report.seconds.exploring = now.seconds;
  report.findings = desk_.findings();
  settle_standing(plan, report);
  report.limits.add(desk_.limits());
  report.out_of_reach = discoveries.out_of_reach();
  report.map = discoveries.atlas().map();
  if (report.events > 0)
    report.rule_troubles =
        rule_troubles(plan, rule_log, report.map, [](const auto&) { return ""; });

  Learning learning{desk_.unsettled(),    knowledge.graph.saved(), knowledge.stock.ways(),
                    discoveries.probes(), world_.probe_numbering,  discoveries.saw_widgets(),
                    rule_log.matched()};
  measure(learning.probes);
  report.coverage = coverage_;
  const std::set<std::string> seen = discoveries.activities();
  for (const std::string& activity : subject.activities) {
    report.coverage.activities.count(seen.contains(activity));
    if (!seen.contains(activity)) report.coverage.missed_activities.push_back(activity);
  }

  SavedRun run{.report = std::move(report),
               .learning = std::move(learning),
               .budget_events = plan.events,
               .requirements = requirements_of(plan),
               .shards = {plan.tactics.shard}};
  if (plan.time) run.budget_seconds = plan.time->count();
  return run;
}

}  // namespace capuchin
