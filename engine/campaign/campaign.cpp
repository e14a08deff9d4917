#include "campaign/campaign.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <utility>

#include "base/stopwatch.h"
#include "base/text.h"
#include "campaign/baseline/recheck.h"
#include "campaign/baseline/standing.h"
#include "campaign/checkpointer.h"
#include "campaign/exploration.h"
#include "campaign/exploring_clock.h"
#include "campaign/first_screen.h"
#include "campaign/pictures/picturing.h"
#include "campaign/resume.h"
#include "campaign/triage_schedule.h"
#include "device/layers/abandoning.h"
#include "device/layers/guard.h"
#include "oracles/severity.h"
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

std::optional<double> seconds_allowed(const RunConfig& config) {
  return config.time ? std::optional(config.time->count()) : std::nullopt;
}

class Campaign {
 public:
  Campaign(AppUnderTest under_test, const RunConfig& config, const Environment& environment,
           Report report)
      : under_test_(std::move(under_test)),
        config_(config),
        environment_(environment),
        report_(std::move(report)),
        time_(seconds_allowed(config), environment_.clock, environment_.terminated),
        exploring_time_(config.jobs, seconds_allowed(config).value_or(TimeBound::none),
                        environment_.clock),
        explored_seconds_(report_.seconds.exploring),
        budget_(
            config.events, [this] { return interrupted() || is_time_to_stop_exploring(); },
            report_.events),
        discoveries_([this] { return now(); }),
        shared_(under_test_.intents, under_test_.words, config.rules.inputs),
        analysis_(begin_analysis()),
        strategies_(config.strategies, config.names_strategies, strategy_context()),
        queue_(
            discoveries_, [this](const Finding& finding) { announce(finding); },
            config.budget_divisor()),
        schedule_(context(), queue_, time_, environment_.status, triage_hooks()),
        checkpointer_(context(), queue_, environment_, [this] { return now(); }) {
    shared_.approximate = config.approximate;
    if (config.rules.typable_addresses) shared_.values.avoid_real_hosts();
  }

  Report run() && {
    if (config_.earlier) resume(*config_.earlier, environment_.probe_numbering, context(), queue_);

    try {
      const bool explorable = start_app();
      replay_baseline();
      if (explorable) explore_app();
    } catch (const Abandoned&) {
      report_.reason = why_abandoned();
    } catch (const std::exception& error) {
      report_.reason = error.what();
    }
    environment_.status.show("");
    triage();
    return conclude();
  }

 private:
  enum class Phase : std::uint8_t { starting, baseline, exploring, triage };

  RunContext context() {
    return {under_test_, config_, budget_, discoveries_, shared_, strategies_, rule_log_};
  }

  bool any_strategy(const std::function<bool(const StrategyPlugin&)>& holds) const {
    return std::ranges::any_of(
        config_.strategies, [&](const std::string& name) { return holds(strategy_named(name)); });
  }

  Analysis begin_analysis() {
    const Analysis::Wanted wanted{
        any_strategy([](const auto& each) { return each.needs.analysis.intents; }),
        any_strategy([](const auto& each) { return each.needs.analysis.callbacks; })};
    if (!environment_.analyse || !(wanted.intents || wanted.callbacks)) return {};
    Analysis analysis = environment_.analyse(wanted);
    analysis.must_repeat = !config_.time;
    analysis.stop = [this] { return interrupted(); };
    return analysis;
  }

  StrategyContext strategy_context() {
    StrategyContext given{.shared = shared_,
                          .analysis = analysis_,
                          .options = config_.options,
                          .shard = config_.shard,
                          .seed_tests = config_.seed_tests};
    if (config_.baseline) given.baseline = config_.baseline->sequences;
    given.requests = &discoveries_.requests();
    return given;
  }

  // What cannot be saved is not worth finding.
  bool interrupted() const {
    return environment_.interruptions() > 0 || checkpointer_.has_failed();
  }

  double seconds_left() const {
    return seconds_allowed(config_).value_or(TimeBound::none) - exploring_time_.seconds();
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
    if (phase_ == Phase::triage)
      return environment_.interruptions() > 1 || checkpointer_.has_failed();
    return interrupted() || (phase_ == Phase::exploring && seconds_left() < -overtime_seconds);
  }

  std::string why_abandoned() const {
    if (interrupted()) return "interrupted before the app had started";
    if (phase_ == Phase::baseline) return "the time ran out as the baseline was replayed";
    return fmt::format("the app did not start within {:.0f} s", time_.startup_seconds());
  }

  std::unique_ptr<Device> make_device(const std::string& name, DeviceRole role) {
    const std::scoped_lock lock(environment_mutex_);
    const auto abandon = [this] { return should_abandon(); };
    return with_guard(with_abandoning(environment_.make_device(name, abandon, role), abandon),
                      config_.rules, rule_log_);
  }

  TriageSchedule::Hooks triage_hooks() {
    TriageSchedule::Hooks hooks{
        .make_fresh_device =
            [this](std::size_t job) { return make_device("confirm", {job, true}); },
        .interrupted = [this] { return interrupted(); },
        .abandon = [this] { return should_abandon(); },
        .is_known = [this](const Finding& finding) { return is_known(finding, config_, report_); },
        .seconds_to_explore = [this] { return seconds_left(); },
        .confirms_beside = environment_.confirms_beside};
    const std::optional<Baseline>& baseline = config_.baseline;
    if (baseline && !baseline->hashes.parts.empty() && environment_.is_unchanged) {
      hooks.unchanged_since = [this, &earlier = *baseline](ByteView probes) {
        return environment_.is_unchanged(probes, earlier.hashes) ? earlier.app.sha256 : "";
      };
    }
    return hooks;
  }

  void announce(const Finding& finding) {
    if (finding.sequence.has_call() || finding.is_unfounded()) return;
    checkpointer_.save();
    if (phase_ != Phase::exploring) return;
    environment_.status.say(printable(
        fmt::format("{} {}, {}: {}", title_of(finding.signature.violation.kind),
                    finding.signature.id, name_of(finding.verdict), finding.signature.exception)));
  }

  // Returns whether there is anything to explore.
  bool start_app() {
    const Lap lap(report_.seconds.startup);
    environment_.status.show(fmt::format("Starting {}", report_.app.package));
    const double began = environment_.clock();
    for (std::size_t job = 1; job <= config_.jobs; ++job) {
      devices_.push_back(make_device(std::to_string(job), {job - 1}));
    }
    FirstScreen first = find_first_screen(*devices_.front(), start_of(0, under_test_, config_),
                                          under_test_.code, discoveries_);
    schedule_.note_startup(environment_.clock() - began);
    under_test_.splash_millis = first.splash_millis;
    report_.launched = report_.launched || first.launched;
    if (!first.png.empty()) report_.first_screen = std::move(first.png);
    report_.reason = first.trouble;
    if (first.explorable || first.trouble.empty() || config_.script ||
        !any_strategy(&StrategyPlugin::enters_by_intents))
      return first.explorable;
    by_other_entry_ = !first.crashed || find_other_entry();
    return by_other_entry_;
  }

  // What keeps the launcher from running here may spare the other activities.
  bool find_other_entry() {
    constexpr int max_tries = 8;
    int tries = 0;
    for (const EntryPoint& entry_point : analysis_.declared.entry_points) {
      if (!entry_point.open || entry_point.recipient != Recipient::activity || tries++ >= max_tries)
        continue;
      const Entry entry{.component = entry_point.component, .reach = Reach::other_app};
      if (!find_first_screen(*devices_.front(), {config_.phones.front(), entry, config_.seed},
                             under_test_.code, discoveries_)
               .launched)
        continue;
      under_test_.entries = {entry};
      return true;
    }
    return false;
  }

  void replay_baseline() {
    time_.end_startup();
    phase_ = Phase::baseline;
    if (!config_.baseline) return;
    const Lap lap(report_.seconds.triage);
    environment_.status.show("Replaying the baseline's findings");
    report_.baseline = recheck_baseline(devices_, context(), queue_,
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
    checkpointer_.start(report_);
    environment_.status.follow([this] { return progress(); });
    const std::string trouble = explore(devices_, context(), [this](const Job& job) {
      checkpointer_.note_limits(job.number, job.device.limits());
      schedule_.note_exploring(exploring_time_.seconds());
      schedule_.take_up_a_case(job, exploring_time_);
    });
    explored_seconds_ = exploring_time_.seconds();
    was_cut_short_ = interrupted();
    report_.seconds.triage += std::max(all_the_time.seconds() - (explored_seconds_ - before), 0.0);

    // A canvas is blank at first, and still has menus to test.
    if (discoveries_.saw_widgets() && !by_other_entry_) report_.reason.clear();
    if (!trouble.empty()) report_.reason = trouble;
    if (budget_.spent() == 0)
      report_.reason =
          interrupted() ? "interrupted before exploring" : "no time was left for exploring";
  }

  std::string progress() const {
    const std::size_t crashes = discoveries_.bucket_count();
    return fmt::format("Exploring: {:.0f} s{}, {}, {}, {} {}", exploring_time_.seconds(),
                       config_.time ? fmt::format(" of {:g}", config_.time->count()) : "",
                       counted(budget_.spent(), "event"),
                       counted(discoveries_.layout_count(), "screen"), crashes,
                       crashes == 1 ? "crash" : "crashes");
  }

  void triage() {
    const Lap lap(report_.seconds.triage);
    if (phase_ == Phase::starting) time_.end_startup();
    phase_ = Phase::triage;
    map_ = discoveries_.mapper().map();
    if (!config_.events && !config_.on_real_phones) queue_.keep_in_proportion(budget_.spent());
    try {
      schedule_.await_verdicts();
      if (discoveries_.bucket_count() > 0) {
        checkpointer_.start(report_);
        checkpointer_.save();
      }
      if (environment_.interruptions() > 0 && !queue_.unconfirmed_cases().empty())
        environment_.status.say("Checking the crashes found. Interrupt again to skip it.");
      if (config_.time) schedule_.confirm_all(devices_);
      schedule_.minimize_all(devices_);
      take_pictures([this] {
        picture_map(map_, devices_, context(), queue_,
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
    environment_.status.show("Taking pictures for the report");
    try {
      take();
    } catch (const Abandoned&) {
      report_.limits.add(LimitKind::missing_pictures, ", since no time was left for them");
    } catch (const Error& error) {
      // The verdicts stand without them.
      report_.limits.add(LimitKind::missing_pictures, fmt::format(": {}", error.what()));
    }
  }

  Report conclude() {
    SavedRun run = checkpointer_.finish(std::move(report_));
    report_ = std::move(run.report);
    report_.map = std::move(map_);
    sort_by_gravity(report_.findings);
    if (report_.reason.empty()) report_.reason = doubt_about_launch();
    if (report_.reason.empty() && was_cut_short_) report_.reason = "a signal cut the run short";
    note_unchecked_cases();
    take_pictures([this] {
      const Lap lap(report_.seconds.triage);
      picture_findings(report_, devices_, context(), [this] { return should_abandon(); });
      if (!interrupted() && report_.events > 0)
        picture_rules(report_, *devices_.front(), context());
    });
    report_.interrupted = interrupted();
    for (const auto& device : devices_) report_.limits.add(device->limits());
    add_hashes();
    run.report = std::move(report_);
    if (environment_.keep) environment_.keep(run);
    // The shards get past the walls, and meet the requirements, together.
    if (config_.shard.count == 1) judge_progress(run);
    return std::move(run.report);
  }

  void add_hashes() {
    try {
      if (environment_.hashes) report_.hashes = environment_.hashes();
    } catch (const Error& error) {
      report_.limits.add(LimitKind::missing_hashes, error.what());
    }
  }

  void note_unchecked_cases() {
    for (const Bucket& bucket : queue_.unconfirmed_cases()) {
      const Finding finding = untriaged(bucket);
      const Severity severity =
          severity_if_confirmed(finding.signature.violation, finding.sequence);
      if (finding.signature.violation.diff) report_.limits.add(LimitKind::unchecked_diff);
      if (severity == Severity::error && !is_known(finding, config_, report_) &&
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

  AppUnderTest under_test_;
  const RunConfig& config_;
  const Environment& environment_;
  Report report_;
  std::atomic<Phase> phase_ = Phase::starting;
  bool by_other_entry_ = false;  // the launcher shows nothing here, so there can be no pass
  bool was_cut_short_ = false;
  ScreenMap map_;  // once exploring has ended
  std::mutex environment_mutex_;
  TimeBound time_;
  ExploringClock exploring_time_;
  std::atomic<double> explored_seconds_;  // while that does not run
  Budget budget_;
  Discoveries discoveries_;
  SharedState shared_;
  Analysis analysis_;
  StrategyMix strategies_;
  RuleLog rule_log_;
  TriageQueue queue_;
  TriageSchedule schedule_;
  std::vector<std::unique_ptr<Device>> devices_;
  Checkpointer checkpointer_;
};

}  // namespace

Report run_campaign(const AppUnderTest& under_test, const RunConfig& config,
                    const Environment& environment, Report report) {
  return Campaign(under_test, config, environment, std::move(report)).run();
}

}  // namespace capuchin
