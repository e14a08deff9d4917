#include "campaign/campaign.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <limits>
#include <mutex>
#include <utility>

#include "base/stopwatch.h"
#include "base/text.h"
#include "campaign/errands.h"
#include "campaign/exploration.h"
#include "campaign/exploring_clock.h"
#include "campaign/first_screen.h"
#include "campaign/inheritance.h"
#include "campaign/keeper.h"
#include "campaign/picturing.h"
#include "campaign/recheck.h"
#include "campaign/rule_review.h"
#include "campaign/triage_desk.h"
#include "device/layers/guard.h"
#include "report/names.h"
#include "report/plain_words.h"

namespace capuchin {
namespace {

// How long an event may run on after --time is up.
constexpr double overtime_seconds = 10;

double seconds_allowed(const Plan& plan) {
  return plan.time ? plan.time->count() : std::numeric_limits<double>::infinity();
}

class Campaign {
 public:
  Campaign(Subject subject, const Plan& plan, const Surroundings& surroundings, Report report)
      : subject_(std::move(subject)),
        plan_(plan),
        world_(surroundings),
        report_(std::move(report)),
        exploring_time_(plan.jobs, seconds_allowed(plan)),
        explored_seconds_(report_.seconds.exploring),
        budget_(
            plan.events, [this] { return interrupted() || seconds_left() <= 0; }, report_.events),
        discoveries_([this] { return now(); }),
        knowledge_(plan.tactics, subject_.intents, subject_.words, plan.rules.inputs),
        desk_(
            discoveries_, [this](std::size_t job) { return make_triage(job); },
            [this](const Finding& finding) { announce(finding); }, plan.thrift()),
        keeper_(expedition(), desk_, world_, [this] { return now(); }) {}

  Report run() && {
    if (plan_.earlier) inherit(*plan_.earlier, world_.probe_numbering, expedition(), desk_);
    if (world_.analyse && (uses("links") || uses("callbacks"))) {
      knowledge_.analysis = world_.analyse({uses("links"), uses("callbacks")});
      knowledge_.analysis.must_repeat = !plan_.time;
    }
    try {
      const bool explorable = start_app();
      recheck_baseline();
      if (explorable) explore_app();
    } catch (const Abandoned&) {
      report_.reason = "interrupted before the app had started";
    } catch (const std::exception& error) {
      report_.reason = error.what();
    }
    world_.status.show("");
    triage();
    return conclude();
  }

 private:
  enum class Phase : std::uint8_t { starting, exploring, triage };

  Expedition expedition() {
    return {subject_, plan_, budget_, discoveries_, knowledge_, rule_log_};
  }

  // What cannot be saved is not worth finding.
  bool interrupted() const { return world_.interruptions() > 0 || keeper_.has_failed(); }

  double seconds_left() const { return seconds_allowed(plan_) - exploring_time_.seconds(); }

  Moment now() const {
    return {budget_.spent(),
            phase_ == Phase::exploring ? exploring_time_.seconds() : explored_seconds_.load()};
  }

  bool should_abandon() const {
    if (phase_ == Phase::triage) return world_.interruptions() > 1 || keeper_.has_failed();
    return interrupted() || (phase_ == Phase::exploring && seconds_left() < -overtime_seconds);
  }

  std::unique_ptr<Device> make_device(const std::string& name, DeviceRole role) {
    const std::scoped_lock lock(world_mutex_);
    return with_guard(world_.make_device(
                          name, [this] { return should_abandon(); }, role),
                      plan_.rules, rule_log_);
  }

  Triage make_triage(std::size_t job) {
    return {subject_.code,
            [this, job](const std::string& name) { return make_device(name, {job, true}); },
            [this] { return interrupted(); }, plan_.names_strategies};
  }

  void announce(const Finding& finding) {
    if (finding.sequence.has_call() || finding.is_unfounded()) return;
    keeper_.save();
    if (phase_ != Phase::exploring) return;
    world_.status.say(printable(fmt::format("{} {}, {}: {}", title_of(finding.symptom.crash.kind),
                                            finding.symptom.id, name_of(finding.verdict),
                                            finding.symptom.exception)));
  }

  // Returns whether there is anything to explore.
  bool start_app() {
    const Lap lap(report_.seconds.startup);
    world_.status.show(fmt::format("Starting {}", report_.app.package));
    for (std::size_t job = 1; job <= plan_.jobs; ++job) {
      devices_.push_back(make_device(std::to_string(job), {job - 1}));
    }
    FirstScreen first = find_first_screen(*devices_.front(), start_of(0, subject_, plan_),
                                          subject_.code, discoveries_);
    report_.launched = report_.launched || first.launched;
    if (!first.png.empty()) report_.first_screen = std::move(first.png);
    report_.reason = first.trouble;
    if (first.explorable || first.trouble.empty() || plan_.script || !uses("links"))
      return first.explorable;
    by_side_door_ = !first.crashed || find_side_door();
    return by_side_door_;
  }

  bool uses(std::string_view strategy) const {
    return std::ranges::count(plan_.strategies, strategy) > 0;
  }

  // What keeps the launcher from running here may spare the other activities.
  bool find_side_door() {
    constexpr int max_tries = 8;
    int tries = 0;
    for (const Door& door : knowledge_.analysis.declared.doors) {
      if (!door.open || door.recipient != Recipient::activity || tries++ >= max_tries) continue;
      const Entry entry{.component = door.component, .reach = Reach::other_app};
      if (!find_first_screen(*devices_.front(), {plan_.phones.front(), entry, plan_.seed},
                             subject_.code, discoveries_)
               .launched)
        continue;
      subject_.entries = {entry};
      return true;
    }
    return false;
  }

  void recheck_baseline() {
    if (!plan_.baseline) return;
    const Lap lap(report_.seconds.triage);
    world_.status.show("Replaying the baseline's findings");
    std::vector<Recheck> rechecks;
    for (const SavedFinding& old : plan_.baseline->findings) {
      if (interrupted()) throw Abandoned();
      rechecks.push_back(recheck(old, plan_, subject_, *devices_.front(), discoveries_));
    }
    report_.baseline = std::move(rechecks);
  }

  void explore_app() {
    const Stopwatch all_the_time;
    const double before = explored_seconds_;
    exploring_time_.restart(before);
    phase_ = Phase::exploring;
    keeper_.start(report_);
    world_.status.follow([this] { return progress(); });
    const std::string trouble = explore(devices_, expedition(), [this](const Job& job) {
      keeper_.note_limits(job.number, job.device.limits());
      const std::optional<Sighting> sighting = desk_.claim(job.number, budget_.spent());
      if (!sighting) return;
      const ExploringClock::Break for_triage(exploring_time_);
      desk_.judge(*sighting, job.device);
    });
    explored_seconds_ = exploring_time_.seconds();
    report_.seconds.triage += std::max(all_the_time.seconds() - (explored_seconds_ - before), 0.0);
    const Report tallies_before{
        .search = std::exchange(report_.search, std::move(knowledge_.search)),
        .mutants = std::exchange(report_.mutants, knowledge_.mutants)};
    add_strategy_tallies(report_, tallies_before);
    // A canvas is blank at first, and still has menus to test.
    if (discoveries_.saw_widgets() && !by_side_door_) report_.reason.clear();
    if (!trouble.empty()) report_.reason = trouble;
    if (budget_.spent() == 0 && interrupted()) report_.reason = "interrupted before exploring";
  }

  std::string progress() const {
    const std::size_t crashes = discoveries_.crash_count();
    return fmt::format("Exploring: {:.0f} s{}, {}, {}, {} {}", exploring_time_.seconds(),
                       plan_.time ? fmt::format(" of {:g}", plan_.time->count()) : "",
                       counted(budget_.spent(), "event"),
                       counted(discoveries_.layout_count(), "screen"), crashes,
                       crashes == 1 ? "crash" : "crashes");
  }

  void triage() {
    const Lap lap(report_.seconds.triage);
    phase_ = Phase::triage;
    if (discoveries_.crash_count() == 0) return;
    if (!plan_.events && !plan_.on_real_phones) desk_.keep_in_proportion(budget_.spent());
    const std::vector<Sighting> cases = desk_.open_cases();
    if (world_.interruptions() > 0 && !cases.empty())
      world_.status.say("Checking the crashes found. Interrupt again to skip it.");
    try {
      keeper_.start(report_);
      keeper_.save();
      run_errands(judging_of(cases), devices_.size());
    } catch (const std::exception& error) {
      report_.reason = fmt::format("{}: {}", unfinished, error.what());
    }
  }

  std::vector<Errand> judging_of(const std::vector<Sighting>& cases) {
    std::vector<Errand> errands;
    for (std::size_t index = 0; index < cases.size(); ++index) {
      const auto judge = [this, &cases, index](std::size_t job) {
        if (should_abandon()) throw Abandoned();
        world_.status.show(fmt::format("Shortening and confirming {} of {}: {}", index + 1,
                                       cases.size(), cases[index].symptom.exception));
        desk_.judge_at_the_end(std::span(cases).subspan(index), job, *devices_[job]);
      };
      errands.push_back(
          {judge, plan_.on_real_phones ? std::optional(cases[index].job) : std::nullopt});
    }
    return errands;
  }

  Report conclude() {
    SavedRun run = keeper_.finish(std::move(report_));
    report_ = std::move(run.report);
    if (report_.reason.empty()) report_.reason = doubt_about_launch();
    take_pictures();
    report_.interrupted = interrupted();
    for (const auto& device : devices_) report_.limits.add(device->limits());
    std::ranges::stable_sort(report_.findings, {}, &Finding::verdict);
    run.report = std::move(report_);
    if (world_.keep) world_.keep(run);
    // The shards meet the requirements together.
    if (run.report.reason.empty() && plan_.tactics.shard.count == 1)
      run.report.reason = shortfall(run);
    return std::move(run.report);
  }

  void take_pictures() {
    const Lap lap(report_.seconds.triage);
    if (devices_.empty() || (report_.findings.empty() && report_.map.empty())) return;
    world_.status.show("Taking pictures for the report");
    try {
      add_pictures(report_, devices_, expedition(),
                   {[this] { return should_abandon(); }, [this] { return interrupted(); }});
    } catch (const Error& error) {
      // The verdicts stand without them.
      report_.limits.add(fmt::format("some pictures are missing: {}", error.what()));
    }
  }

  // An app that crashed before it could be explored has not passed, even if the crash is in doubt.
  std::string doubt_about_launch() const {
    const bool tested = report_.launched || report_.events > 0;
    if (tested || report_.findings.empty()) return {};
    const Finding& crash = report_.findings.front();
    if (crash.verdict != Verdict::confirmed)
      return "the app crashed as it started, but not again in a fresh process";
    return crash.known || crash.is_suppressed()
               ? "the app still crashes as it starts, so nothing else was tested"
               : "";
  }

  Subject subject_;
  const Plan& plan_;
  const Surroundings& world_;
  Report report_;
  std::atomic<Phase> phase_ = Phase::starting;
  bool by_side_door_ = false;  // the launcher shows nothing here, so there can be no pass
  std::mutex world_mutex_;
  ExploringClock exploring_time_;
  std::atomic<double> explored_seconds_;  // while that does not run
  Budget budget_;
  Discoveries discoveries_;
  Knowledge knowledge_;
  RuleLog rule_log_;
  TriageDesk desk_;
  std::vector<std::unique_ptr<Device>> devices_;
  Keeper keeper_;
};

}  // namespace

Report run_campaign(const Subject& subject, const Plan& plan, const Surroundings& surroundings,
                    Report report) {
  return Campaign(subject, plan, surroundings, std::move(report)).run();
}

}  // namespace capuchin
