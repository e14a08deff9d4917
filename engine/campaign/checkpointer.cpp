#include "campaign/checkpointer.h"

#include <condition_variable>
#include <utility>

#include "campaign/baseline/standing.h"
#include "campaign/rule_review.h"

namespace capuchin {
namespace {

// With the time that a save takes, this is what a kill can cost.
constexpr std::chrono::seconds period{3};
// The findings and the probes are saved each time. Working out the probes' lines takes no more than
// this share of a core, and so does encoding the strategies' progress.
constexpr double throttled_share = 0.01;

}  // namespace

void Checkpointer::Throttle::run_if_due(const std::function<void()>& work) {
  if (since_start.seconds() * throttled_share < seconds) return;
  since_start = Stopwatch();
  work();
  seconds = since_start.seconds();
}

Checkpointer::Checkpointer(const RunContext& context, const TriageQueue& queue,
                           const Environment& environment, std::function<Moment()> clock)
    : context_(context),
      queue_(queue),
      environment_(environment),
      clock_(std::move(clock)),
      limits_(context.config.jobs) {}

void Checkpointer::start(Report heading) {
  {
    const std::scoped_lock lock(mutex_);
    heading_ = std::move(heading);
  }
  if (!environment_.keep || ticker_.joinable()) return;
  ticker_ = std::jthread([this](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    while (!std::condition_variable_any().wait_for(lock, stop, period,
                                                   [&stop] { return stop.stop_requested(); }))
      save(false);
  });
}

void Checkpointer::note_limits(std::size_t job, const Limits& limits) {
  const std::scoped_lock lock(limits_mutex_);
  limits_.at(job) = limits;
}

void Checkpointer::save() { save(true); }

void Checkpointer::save(bool with_report) {
  const std::scoped_lock lock(mutex_);
  if (has_failed_) return;
  try {
    const std::size_t crashes = context_.discoveries.bucket_count();
    with_report = std::exchange(reported_crashes_, crashes) != crashes || with_report;
    SavedRun run = snapshot(heading_);
    run.report.reason = unfinished;
    {
      const std::scoped_lock limits_lock(limits_mutex_);
      for (const Limits& limits : limits_) run.report.limits.add(limits);
    }
    // First, so that a run that goes on has all that a report has told.
    if (environment_.keep) environment_.keep(run);
    if (!with_report) return;
    run.report.sequences = context_.shared.corpus.sequences();
    environment_.save(run.report);
  } catch (const std::exception& error) {
    failure_ = error.what();
    has_failed_ = true;
  }
}

SavedRun Checkpointer::finish(Report heading) {
  ticker_ = {};
  const std::scoped_lock lock(mutex_);
  if (has_failed_) throw Error(failure_);
  measuring_ = saving_progress_ = {};
  SavedRun run = snapshot(std::move(heading));
  run.report.sequences = context_.shared.corpus.sequences();
  run.report.explored = context_.strategies.explored();
  return run;
}

void Checkpointer::measure(const ProbeHits& hits) {
  measured_gains_ = hits.moments.size();
  coverage_ = {};
  environment_.measure(hits, coverage_);
  if (!hits.first_without_calls.empty()) {
    Coverage without_calls;
    environment_.measure({.first = hits.first_without_calls, .moments = hits.moments},
                         without_calls);
    coverage_.marks.own_without_calls = std::move(without_calls.marks.own);
  }
  const std::optional<SavedRun>& earlier = context_.config.earlier;
  if (earlier && coverage_.marks.can_unite(earlier->report.coverage.marks))
    coverage_.marks.unite(earlier->report.coverage.marks);
  coverage_.count_marks();
}

void Checkpointer::save_progress() {
  progress_ = {to_binary(context_.shared), to_binary(context_.discoveries.intents()),
               context_.strategies.save()};
}

SavedRun Checkpointer::snapshot(Report report) {
  const auto& [under_test, config, budget, discoveries, shared, strategies, rule_log] = context_;
  const Moment now = clock_();
  report.events = now.events;
  report.seconds.exploring = now.seconds;
  report.findings = queue_.findings();
  settle_standing(config, report);
  report.limits.add(queue_.limits());
  report.out_of_reach = discoveries.out_of_reach();
  for (const EndpointUse& use : discoveries.requests().uses()) add_use(report.endpoints, use);
  report.map = discoveries.mapper().map();
  if (report.events > 0)
    report.rule_troubles =
        rule_troubles(config, rule_log, report.map, [](const auto&) { return ""; });

  strategies.add_statistics(report.statistics);
  saving_progress_.run_if_due([this] { save_progress(); });
  ExplorationState exploration{queue_.unsettled(),           shared.graph.saved(),
                               shared.corpus.prefixes(),     discoveries.probes(),
                               environment_.probe_numbering, discoveries.saw_widgets(),
                               rule_log.matched(),           progress_};
  if (measured_gains_ != exploration.probes.moments.size())
    measuring_.run_if_due([&] { measure(exploration.probes); });
  report.coverage = coverage_;
  const std::set<std::string> seen = discoveries.activities();
  for (const std::string& activity : under_test.activities) {
    report.coverage.activities.count(seen.contains(activity));
    if (!seen.contains(activity)) report.coverage.missed_activities.push_back(activity);
  }

  SavedRun run{.report = std::move(report),
               .exploration = std::move(exploration),
               .budget_events = config.events,
               .requirements = requirements_of(config),
               .shards = {config.shard}};
  if (config.time) run.budget_seconds = config.time->count();
  return run;
}

}  // namespace capuchin
