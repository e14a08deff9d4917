#include "device/layers/learning.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "device/layers/device_layer.h"
#include "screen/screen_state.h"
#include "screen/selector.h"

namespace capuchin {
namespace {

// The events that one step may spend on learning. What is left is learnt when the request comes
// again.
constexpr std::size_t max_events = 900;
constexpr std::size_t events_for_an_install = 10;

struct Taken {
  Event event;
  std::shared_ptr<const Screen> screen;  // that it was taken on
};

using Steps = std::vector<Taken>;

// Leaves out what has led back to the same state. The last steps, texts and faults stay.
Steps without_loops(const Steps& steps) {
  constexpr std::size_t kept = 2;
  std::vector<std::pair<Fingerprint, const Taken*>> way;
  for (std::size_t at = 0; at < steps.size(); ++at) {
    const Fingerprint state = state_of(*steps[at].screen).hashes.state;
    const auto earlier =
        std::ranges::find(way, state, &std::pair<Fingerprint, const Taken*>::first);
    const auto may_go = [](const auto& each) {
      return each.second->event.kind != EventKind::server &&
             each.second->event.kind != EventKind::type;
    };
    if (at + kept <= steps.size()) way.erase(std::remove_if(earlier, way.end(), may_go), way.end());
    way.emplace_back(state, &steps[at]);
  }
  Steps result;
  result.reserve(way.size());
  for (const auto& [state, step] : way) result.push_back(*step);
  return result;
}

struct Run {
  Observation seen;     // after the last step
  bool learnt = false;  // the answers have changed since
  bool is_whole = true;
  std::set<std::string> endpoints;
  std::size_t keys_read = 0;
};

class Learning : public DeviceLayer {
 public:
  Learning(std::unique_ptr<Device> inner, std::shared_ptr<SimulatedInternet> internet,
           std::shared_ptr<SharedAnswerModel> shared, bool teaches)
      : DeviceLayer(std::move(inner)),
        internet_(std::move(internet)),
        shared_(std::move(shared)),
        teaches_(teaches) {}

  Observation install(const Sequence& start) override {
    start_ = start.with({});
    history_.clear();
    screen_ = std::make_shared<const Screen>();
    trace_request_.reset();
    spent_ = 0;
    catch_up();
    return concluded(run(history_));
  }

  Observation perform(const Event& event) override {
    history_.push_back({event, screen_});
    spent_ = 0;
    if (first_faults() == history_.size()) return concluded(run(history_));
    Run step;
    give(event, step, true);
    return concluded(std::move(step));
  }

  void request_trace(const TraceRequest& trace_request) override { trace_request_ = trace_request; }

  std::vector<Stub> stubs_used() const override { return internet_->servers().stubs_used(); }

  const Limits& limits() const override {
    all_limits_ = DeviceLayer::limits();
    all_limits_.add(own_limits_);
    return all_limits_;
  }

 private:
  Inventor& inventor() { return internet_->servers().inventor(); }

  std::size_t first_faults() const {
    const auto is_a_fault = [](const Taken& step) { return step.event.kind == EventKind::server; };
    return static_cast<std::size_t>(std::ranges::find_if_not(history_, is_a_fault) -
                                    history_.begin());
  }

  // Returns whether another device has learnt something, which then replaces what this one has.
  bool catch_up() {
    const std::scoped_lock lock(shared_->mutex);
    if (std::exchange(version_, shared_->version) == shared_->version) return false;
    inventor().model() = shared_->model;
    return true;
  }

  void publish() {
    const std::scoped_lock lock(shared_->mutex);
    if (!teaches_) return;
    shared_->model = inventor().model();
    version_ = ++shared_->version;
  }

  void take_in(Observation seen, Run& run) {
    seen.exchanges = internet_->servers().take_exchanges();
    for (const Exchange& exchange : seen.exchanges) run.endpoints.insert(exchange.endpoint);
    run.keys_read +=
        static_cast<std::size_t>(std::ranges::count_if(seen.parse_hints, [](const ParseHint& hint) {
          return hint.kind <= ParseHint::Kind::name;
        }));
    run.learnt |= inventor().learn_from(std::exchange(seen.parse_hints, {}));
    run.seen = std::move(seen);
  }

  void give(const Event& event, Run& run, bool is_last) {
    ++spent_;
    internet_->servers().note(event);
    if (is_last && trace_request_) DeviceLayer::request_trace(*trace_request_);
    take_in(DeviceLayer::perform(event), run);
  }

  // As a rule it stops as soon as the answers change.
  Run run(const Steps& steps) {
    spent_ += events_for_an_install;
    Sequence start = start_;
    internet_->reset(start);
    const std::size_t faults = first_faults();
    for (const Taken& step : std::span(steps).first(faults)) {
      internet_->servers().note(step.event);
      start.device.provisions.starts_offline |= step.event.fault.kind == Fault::Kind::offline;
    }
    // The caller may get this run, so it must be whole if no other can follow.
    const bool may_stop = spent_ + steps.size() < max_events;
    Run result;
    take_in(DeviceLayer::install(start), result);
    for (const Taken& step : std::span(steps).subspan(faults)) {
      const bool has_ended = result.seen.crash || !result.seen.barred.empty();
      const std::optional<Event> aimed =
          has_ended ? std::nullopt : aim_again(step, result.seen.screen);
      result.is_whole = result.is_whole && aimed;
      if (has_ended || (result.learnt && may_stop)) break;
      if (aimed) give(*aimed, result, &step == &steps.back());
    }
    return result;
  }

  // The user's rules have allowed each step only on its own screen, or for its own target.
  static std::optional<Event> aim_again(const Taken& step, const Screen& screen) {
    const Event& event = step.event;
    const bool lands_anywhere =
        !event.target && event != Event::press(keycode::back) &&
        (!event.points.empty() || has_trait(event.kind, event_trait::to_focus));
    if (screen.activity != step.screen->activity ||
        (lands_anywhere && state_of(screen).hashes.state != state_of(*step.screen).hashes.state))
      return std::nullopt;
    return aim(event, screen);
  }

  // What tells that the app has taken an answer for a success, the surest sign first.
  auto progress_in(const Run& run) {
    const Screen& screen = run.seen.screen;
    std::size_t shown = 0;
    for (const Window& window : screen.windows) {
      shown += static_cast<std::size_t>(std::ranges::count_if(
          window.nodes, [this](const Node& node) { return inventor().is_shown_in(node.text); }));
    }
    const bool has_moved_on =
        screen.owner == ScreenOwner::app && screen.activity != screen_->activity;
    return std::tuple(run.keys_read, run.endpoints.size(), shown, has_moved_on, !run.seen.crash,
                      screen.windows.size() <= 1, DeviceLayer::probes_of_the_process());
  }

  // Runs until the answers no longer change.
  Run studied(const Steps& steps) {
    Run result = run(steps);
    while (result.learnt && spent_ < max_events) result = run(steps);
    return result;
  }

  void try_out(const std::vector<Proposal>& proposals, const Steps& steps) {
    auto best = progress_in(studied(steps));
    for (const Proposal& proposal : proposals) {
      if (spent_ >= max_events) break;
      AnswerModel before = inventor().model();
      proposal.apply(inventor().model());
      const auto progress = progress_in(studied(steps));
      if (progress > best || !proposal.needs_progress) {
        best = progress;
      } else {
        inventor().model() = std::move(before);
      }
    }
  }

  // A repair counts only if the app still gets as far.
  bool repair(const std::vector<Proposal>& repairs, const Steps& steps, const Run& crashed) {
    for (const Proposal& proposal : repairs) {
      if (spent_ >= max_events) break;
      AnswerModel other = inventor().model();
      proposal.apply(inventor().model());
      const Run result = studied(steps);
      std::swap(inventor().model(), other);
      const bool gets_as_far =
          result.is_whole && std::ranges::includes(result.endpoints, crashed.endpoints);
      if (result.seen.crash || (proposal.needs_progress ? !gets_as_far : !result.is_whole))
        continue;
      if (!repair(proposal.narrower, steps, crashed)) inventor().model() = std::move(other);
      return true;
    }
    return false;
  }

  // The short way, if it leads to the same requests and the same end.
  Steps way_to(const Run& known) {
    Steps way = without_loops(history_);
    constexpr std::size_t least_saving = 6;
    if (way.size() + least_saving > history_.size()) return history_;
    const Run result = studied(way);
    const bool is_alike =
        std::ranges::includes(result.endpoints, known.endpoints) &&
        (known.learnt || result.seen.crash.has_value() == known.seen.crash.has_value());
    return is_alike && (!known.endpoints.empty() || known.seen.crash) ? way : history_;
  }

  std::vector<Proposal> repairs_for(const Run& run) {
    const auto is_forced = [](const Taken& step) {
      return step.event.kind == EventKind::call || step.event.intent.forced;
    };
    const auto only_waits = [](const Taken& step) { return step.event.kind == EventKind::wait; };
    if (run.learnt || !run.seen.crash || std::ranges::any_of(history_, is_forced)) return {};
    return inventor().repairs(*run.seen.crash, std::ranges::all_of(history_, only_waits));
  }

  Run matured(Run last) {
    while (spent_ < max_events) {
      const std::vector<Proposal> repairs = repairs_for(last);
      const std::vector<Proposal> proposals =
          last.learnt || !repairs.empty() ? std::vector<Proposal>() : inventor().proposals();
      if (!last.learnt && repairs.empty() && proposals.empty()) break;
      if (!teaches_ || !catch_up()) {
        const Steps way = way_to(last);
        repair(repairs, way, last);
        if (!proposals.empty()) try_out(proposals, way);
        publish();
      }
      last = run(history_);
    }
    return last;
  }

  void note_limits(Observation& seen) {
    for (const Exchange& exchange : seen.exchanges) {
      const bool is_shut = exchange.source == AnswerSource::none && !exchange.met_fault;
      const bool is_unread = exchange.source == AnswerSource::unread &&
                             exchange.endpoint.starts_with("GET ") && !exchange.met_fault;
      if (!is_shut && !is_unread) continue;
      own_limits_.add(is_shut ? LimitKind::no_answer : LimitKind::unread_answer, exchange.endpoint);
      seen.met_limit = true;
    }
    const auto key = seen.crash && seen.crash->limit.empty() ? inventor().key_quoted_by(*seen.crash)
                                                             : std::nullopt;
    if (!key) return;
    seen.crash->limit = limit_text(LimitKind::invented_value, *key);
    own_limits_.add(seen.crash->limit);
    seen.met_limit = true;
  }

  Observation concluded(Run last) {
    Observation seen = matured(std::move(last)).seen;
    trace_request_.reset();
    note_limits(seen);
    screen_ = std::make_shared<const Screen>(seen.screen);
    return seen;
  }

  std::shared_ptr<SimulatedInternet> internet_;
  std::shared_ptr<SharedAnswerModel> shared_;
  bool teaches_;
  std::uint64_t version_ = 0;
  Sequence start_;
  Steps history_;
  std::shared_ptr<const Screen> screen_;
  std::optional<TraceRequest> trace_request_;
  std::size_t spent_ = 0;  // in this step
  Limits own_limits_;
  mutable Limits all_limits_;
};

}  // namespace

std::unique_ptr<Device> with_learning(std::unique_ptr<Device> device,
                                      std::shared_ptr<SimulatedInternet> internet,
                                      std::shared_ptr<SharedAnswerModel> shared, bool teaches) {
  return std::make_unique<Learning>(std::move(device), std::move(internet), std::move(shared),
                                    teaches);
}

}  // namespace capuchin
