#include "campaign/campaign.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <utility>

#include "base/stopwatch.h"
#include "base/text.h"
#include "campaign/exploration.h"
#include "campaign/exploring_clock.h"
#include "campaign/first_screen.h"
#include "campaign/inheritance.h"
#include "campaign/keeper.h"
#include "campaign/picturing.h"
#include "campaign/recheck.h"
#include "campaign/standing.h"
#include "campaign/triage_schedule.h"
#include "device/layers/abandoning.h"
#include "device/layers/guard.h"
#include "oracle/severity.h"
#include "report/names.h"
#include "report/plain_words.h"
#include "saved/verdict.h"

namespace capuchin {
namespace {

// How long an event may run on after --time is up.
constexpr double overtime_seconds = 10;

// Of the time that is left: for replaying the baseline, and for the pictures of the map.
constexpr double share_for_baseline = 0.4;
constexpr double share_for_map = 0.2;

std::optional<double> seconds_allowed(const Plan& plan) {
  return plan.time ? std::optional(plan.time->count()) : std::nullopt;
}

class Campaign {
 public:
  Campaign(Subject subject, const Plan& plan, const Surroundings& surroundings, Report report)
      : subject_(std::move(subject)),
        plan_(plan),
        world_(surroundings),
        report_(std::move(report)),
        time_(seconds_allowed(plan), world_.clock, world_.terminated),
        exploring_time_(plan.jobs, seconds_allowed(plan).value_or(TimeBound::none), world_.clock),
        explored_seconds_(report_.seconds.exploring),
        budget_(
            plan.events, [this] { return interrupted() || is_time_to_stop_exploring(); },
            report_.events),
        discoveries_([this] { return now(); }),
        knowledge_(plan.tactics, subject_.intents, subject_.words, plan.rules.inputs),
        desk_(
            discoveries_, [this](const Finding& finding) { announce(finding); }, plan.thrift()),
        schedule_(expedition(), desk_, time_, world_.status, triage_hooks()),
        keeper_(expedition(), desk_, world_, [this] { return now(); }) {}

  Report run() && {
    if (plan_.earlier) inherit(*plan_.earlier, world_.probe_numbering, expedition(), desk_);
    if (world_.analyse && (uses("links") || uses("callbacks"))) {
      knowledge_.analysis = world_.analyse({uses("links"), uses("callbacks")});
      knowledge_.analysis.must_repeat = !plan_.time;
      knowledge_.analysis.stop = [this] { return interrupted(); };
    }
    try {
      const bool explorable = start_app();
      replay_baseline();
      if (explorable) explore_app();
    } catch (const Abandoned&) {
      report_.reason = why_abandoned();
    } catch (const std::exception& error) {
      report_.reason = error.what();
    }
    world_.status.show("");
    triage();
    return conclude();
  }

 private:
  enum class Phase : std::uint8_t { starting, baseline, exploring, triage };

  Expedition expedition() {
    return {subject_, plan_, budget_, discoveries_, knowledge_, rule_log_};
  }

  // What cannot be saved is not worth finding.
  bool interrupted() const { return world_.interruptions() > 0 || keeper_.has_failed(); }

  double seconds_left() const {
    return seconds_allowed(plan_).value_or(TimeBound::none) - exploring_time_.seconds();
  }

  bool is_time_to_stop_exploring() const {
    return seconds_left() <= 0 || time_.left() <= schedule_.seconds_to_confirm();
  }

  Moment now() const {
    return {budget_.spent(),
            phase_ == Phase::exploring ? exploring_time_.seconds() : explored_seconds_.load()};
  }

  bool should_abandon() const {
    if (time_.left() <= 0) return true;
    if (phase_ == Phase::triage) return world_.interruptions() > 1 || keeper_.has_failed();
    return interrupted() || (phase_ == Phase::exploring && seconds_left() < -overtime_seconds);
  }

  std::string why_abandoned() const {
    if (interrupted()) return "interrupted before the app had started";
    if (phase_ == Phase::baseline) return "the time ran out as the baseline was replayed";
    return fmt::format("the app did not start within {:.0f} s", time_.startup_seconds());
  }

  std::unique_ptr<Device> make_device(const std::string& name, DeviceRole role) {
    const std::scoped_lock lock(world_mutex_);
    const auto abandon = [this] { return should_abandon(); };
    return with_guard(with_abandoning(world_.make_device(name, abandon, role), abandon),
                      plan_.rules, rule_log_);
  }

  TriageSchedule::Hooks triage_hooks() {
    TriageSchedule::Hooks hooks{
        .make_fresh_device =
            [this](std::size_t job) { return make_device("confirm", {job, true}); },
        .interrupted = [this] { return interrupted(); },
        .abandon = [this] { return should_abandon(); },
        .is_known = [this](const Finding& finding) { return is_known(finding, plan_, report_); }};
    const std::optional<Baseline>& baseline = plan_.baseline;
    if (baseline && !baseline->hashes.parts.empty() && world_.is_unchanged) {
      hooks.unchanged_since = [this, &earlier = *baseline](ByteView probes) {
        return world_.is_unchanged(probes, earlier.hashes) ? earlier.app.sha256 : "";
      };
    }
    return hooks;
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
    const double began = world_.clock();
    for (std::size_t job = 1; job <= plan_.jobs; ++job) {
      devices_.push_back(make_device(std::to_string(job), {job - 1}));
    }
    FirstScreen first = find_first_screen(*devices_.front(), start_of(0, subject_, plan_),
                                          subject_.code, discoveries_);
    schedule_.note_startup(world_.clock() - began);
    subject_.splash_millis = first.splash_millis;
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

  void replay_baseline() {
    time_.end_startup();
    phase_ = Phase::baseline;
    if (!plan_.baseline) return;
    const Lap lap(report_.seconds.triage);
    world_.status.show("Replaying the baseline's findings");
    report_.baseline = recheck_baseline(devices_, expedition(), desk_,
                                        [this, is_late = time_.after_share(share_for_baseline)] {
                                          if (interrupted()) throw Abandoned();
                                          return is_late();
                                        });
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
      schedule_.note_exploring(exploring_time_.seconds());
      const std::optional<Sighting> sighting = desk_.claim(job.number, budget_.spent());
      if (!sighting) return;
      const ExploringClock::Break for_triage(exploring_time_);
      schedule_.take_up(*sighting, job.device);
    });
    explored_seconds_ = exploring_time_.seconds();
    was_cut_short_ = interrupted();
    report_.seconds.triage += std::max(all_the_time.seconds() - (explored_seconds_ - before), 0.0);
    const Report tallies_before{
        .search = std::exchange(report_.search, std::move(knowledge_.search)),
        .mutants = std::exchange(report_.mutants, knowledge_.mutants)};
    add_strategy_tallies(report_, tallies_before);
    // A canvas is blank at first, and still has menus to test.
    if (discoveries_.saw_widgets() && !by_side_door_) report_.reason.clear();
    if (!trouble.empty()) report_.reason = trouble;
    if (budget_.spent() == 0)
      report_.reason =
          interrupted() ? "interrupted before exploring" : "no time was left for exploring";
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
    if (phase_ == Phase::starting) time_.end_startup();
    phase_ = Phase::triage;
    map_ = discoveries_.atlas().map();
    if (!plan_.events && !plan_.on_real_phones) desk_.keep_in_proportion(budget_.spent());
    try {
      if (discoveries_.crash_count() > 0) {
        keeper_.start(report_);
        keeper_.save();
      }
      if (world_.interruptions() > 0 && !desk_.unconfirmed_cases().empty())
        world_.status.say("Checking the crashes found. Interrupt again to skip it.");
      if (plan_.time) schedule_.confirm_all(devices_);
      schedule_.shorten_all(devices_);
      take_pictures([this] {
        picture_map(map_, devices_, expedition(), desk_,
                    [this, is_late = time_.after_share(share_for_map)] {
                      return interrupted() || is_late();
                    });
      });
      schedule_.confirm_all(devices_);
    } catch (const Abandoned&) {
      return;  // the verdict takes account of what is left unchecked
    } catch (const std::exception& error) {
      report_.reason = fmt::format("{}: {}", unfinished, error.what());
    }
  }

  void take_pictures(const std::function<void()>& take) {
    if (devices_.empty()) return;
    world_.status.show("Taking pictures for the report");
    try {
      take();
    } catch (const Abandoned&) {
      report_.limits.add("some pictures are missing, since no time was left for them");
    } catch (const Error& error) {
      // The verdicts stand without them.
      report_.limits.add(fmt::format("some pictures are missing: {}", error.what()));
    }
  }

  Report conclude() {
    SavedRun run = keeper_.finish(std::move(report_));
    report_ = std::move(run.report);
    report_.map = std::move(map_);
    sort_by_gravity(report_.findings);
    if (report_.reason.empty()) report_.reason = doubt_about_launch();
    if (report_.reason.empty() && was_cut_short_) report_.reason = "a signal cut the run short";
    note_unchecked_cases();
    take_pictures([this] {
      const Lap lap(report_.seconds.triage);
      picture_findings(report_, devices_, expedition(), [this] { return should_abandon(); });
      if (!interrupted() && report_.events > 0)
        picture_rules(report_, *devices_.front(), expedition());
    });
    report_.interrupted = interrupted();
    for (const auto& device : devices_) report_.limits.add(device->limits());
    add_hashes();
    run.report = std::move(report_);
    if (world_.keep) world_.keep(run);
    // The shards get past the walls, and meet the requirements, together.
    if (plan_.tactics.shard.count == 1) judge_progress(run);
    return std::move(run.report);
  }

  void add_hashes() {
    try {
      if (world_.hashes) report_.hashes = world_.hashes();
    } catch (const Error& error) {
      report_.limits.add(fmt::format(
          "a later run cannot tell what has changed since this build: {}", error.what()));
    }
  }

  void note_unchecked_cases() {
    for (const Sighting& sighting : desk_.unconfirmed_cases()) {
      const Finding finding = untriaged(sighting);
      const Severity severity = severity_if_confirmed(finding.symptom.crash, finding.sequence);
      if (finding.symptom.crash.contrast)
        report_.limits.add(
            "a difference between screens that was not checked before the run ended");
      if (severity == Severity::error && !is_known(finding, plan_, report_) &&
          report_.reason.empty())
        report_.reason = unfinished;
    }
  }

  // An app that crashed before it could be explored has not passed, even if the crash is in doubt.
  std::string doubt_about_launch() const {
    const bool tested = report_.launched || report_.events > 0;
    if (tested || report_.findings.empty()) return {};
    const Finding& crash = report_.findings.front();
    if (crash.verdict != Verdict::confirmed)
      return "the app crashed as it started, but not again in a fresh process";
    if (crash.known || crash.is_suppressed())
      return "the app still crashes as it starts, so nothing else was tested";
    return severity_of(crash) == Severity::error
               ? ""
               : "the app crashes as it is started here, so nothing else was tested";
  }

  Subject subject_;
  const Plan& plan_;
  const Surroundings& world_;
  Report report_;
  std::atomic<Phase> phase_ = Phase::starting;
  bool by_side_door_ = false;  // the launcher shows nothing here, so there can be no pass
  bool was_cut_short_ = false;
  ScreenMap map_;  // once exploring has ended
  std::mutex world_mutex_;
  TimeBound time_;
  ExploringClock exploring_time_;
  std::atomic<double> explored_seconds_;  // while that does not run
  Budget budget_;
  Discoveries discoveries_;
  Knowledge knowledge_;
  RuleLog rule_log_;
  TriageDesk desk_;
  TriageSchedule schedule_;
  std::vector<std::unique_ptr<Device>> devices_;
  Keeper keeper_;
};

}  // namespace

Report run_campaign(const Subject& subject, const Plan& plan, const Surroundings& surroundings,
                    Report report) {
  return Campaign(subject, plan, surroundings, std::move(report)).run();
}

}  // namespace capuchin
