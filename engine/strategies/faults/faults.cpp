#include <array>
#include <mutex>
#include <set>

#include "base/text.h"
#include "search/strategy.h"
#include "search/walk/revisit.h"
#include "search/walk/walker.h"

namespace capuchin {
namespace {

using Endpoint = RequestLog::Endpoint;
using Kind = Fault::Kind;

constexpr int steps_under_a_fault = 6;
constexpr int steps_after_it = 3;
constexpr int steps_without_servers = 40;
// The first is past OkHttp's timeout, and the sum past most others.
constexpr std::array<std::uint32_t, 2> timeout_millis{11'000, 20'000};

struct Trial {
  std::shared_ptr<const Endpoint> endpoint;  // null for all of them
  Fault fault;
  std::size_t variant = 0;
};

// A slow answer may come after a rotation, or after Back.
std::size_t variants_of(const Fault& fault) { return fault.kind == Kind::slow ? 2 : 1; }

// Makes each request again while its server has a fault. When all are tried, it walks with faults
// that come at random.
class Faults : public ResumableStrategy<Faults> {
 public:
  explicit Faults(const StrategyContext& context)
      : shared_(context.shared), requests_(context.requests), is_alone_(context.is_alone) {}

  bool is_finished() override {
    return !is_alone_ && (requests_ == nullptr || requests_->endpoints().empty());
  }

  void explore(Episode& episode, Random& random) override {
    const auto endpoints = requests_ != nullptr ? requests_->endpoints()
                                                : std::vector<std::shared_ptr<const Endpoint>>();
    if (const std::optional<Trial> trial = next_trial(endpoints, episode.trace().sequence)) {
      run(*trial, episode, random);
    } else if (endpoints.empty() || (is_alone_ && random.chance(0.5))) {
      walk_on(shared_, episode, random, [] { return false; });
    } else {
      Actor actor(shared_, episode, random);
      revisit(shared_, episode, actor, random);
      const Endpoint& endpoint = *random.pick(endpoints);
      const Fault& fault = random.pick(*endpoint.faults);
      episode.perform(Event::server(
          fault.kind < Kind::empty_list && random.chance(0.5) ? all_endpoints : endpoint.name,
          fault));
      wander(steps_without_servers, episode, random);
    }
  }

  std::optional<Statistics> statistics() override {
    const std::scoped_lock lock(mutex_);
    return trials_ == 0 ? std::nullopt : std::optional(Statistics{.counts = {{"trials", trials_}}});
  }

  void fields(auto& list) {
    const std::scoped_lock lock(mutex_);
    list(1, tried_, field::hash);
  }

 private:
  bool claim(std::string_view endpoint, const Fault& fault, std::size_t variant) {
    const bool is_new = tried_
                            .insert(fingerprint(endpoint, fault.kind, fault.status, fault.field,
                                                fault.value, variant))
                            .second;
    trials_ += is_new ? 1 : 0;
    return is_new;
  }

  // Each endpoint gets its likeliest fault before any gets its second.
  std::optional<Trial> next_trial(const std::vector<std::shared_ptr<const Endpoint>>& endpoints,
                                  const Sequence& start) {
    const std::scoped_lock lock(mutex_);
    if (endpoints.empty()) return std::nullopt;
    bool has_more = true;
    for (std::size_t rank = 0; std::exchange(has_more, false); ++rank) {
      const Fault of_all{rank % 2 == 0 ? Kind::offline : Kind::unreachable};
      if (claim(all_endpoints, of_all, std::min<std::size_t>(rank, 5)))
        return Trial{nullptr, of_all};
      for (const auto& endpoint : endpoints) {
        if (rank >= endpoint->faults->size() || !start.starts_like(endpoint->way.sequence))
          continue;
        has_more = true;
        const Fault& fault = (*endpoint->faults)[rank];
        for (std::size_t variant = 0; variant < variants_of(fault); ++variant) {
          if (claim(endpoint->name, fault, variant)) return Trial{endpoint, fault, variant};
        }
      }
    }
    return std::nullopt;
  }

  void wander(int steps, Episode& episode, Random& random) {
    if (episode.running()) Walker(shared_, episode, random).wander(steps);
  }

  void run(const Trial& trial, Episode& episode, Random& random) {
    if (!trial.endpoint) {
      episode.perform(Event::server(all_endpoints, trial.fault));
      wander(steps_without_servers, episode, random);
      return;
    }
    const Endpoint& endpoint = *trial.endpoint;
    const Trace& way = endpoint.way;
    // The user's own steps at the start have been taken.
    const std::size_t taken = std::min(episode.length(), way.length());
    const bool is_past = taken > 0 && taken == way.length();
    episode.perform(Event::server(endpoint.name, trial.fault));
    if (is_past) episode.perform(std::array{Event::kill(), Event::launch()});
    episode.reach(std::span(way.sequence.events).subspan(taken), skip_misses);
    follow_up(trial, episode);
    wander(steps_under_a_fault, episode, random);
    episode.perform(Event::server(endpoint.name, {}));
    wander(steps_after_it, episode, random);
  }

  static void follow_up(const Trial& trial, Episode& episode) {
    const std::vector<Event>& way = trial.endpoint->way.sequence.events;
    if (trial.fault.kind == Kind::timeout) {
      for (const std::uint32_t millis : timeout_millis) episode.perform(Event::wait(millis));
    } else if (trial.fault.kind == Kind::slow) {
      const bool is_upright = episode.screen().width <= episode.screen().height;
      episode.perform(trial.variant == 0 ? Event::configure({.landscape = is_upright})
                                         : Event::press(keycode::back));
    } else if (trial.fault.kind == Kind::overtaken && !way.empty()) {
      episode.perform(way.back());
    }
    if (trial.fault.kind == Kind::slow || trial.fault.kind == Kind::overtaken)
      episode.perform(Event::wait(slow_answer_millis));
  }

  SharedState& shared_;
  const RequestLog* requests_;
  bool is_alone_;
  std::mutex mutex_;
  std::set<Fingerprint> tried_;
  std::uint64_t trials_ = 0;
};

std::string summary_of(const Statistics& statistics) {
  return "Tried " + counted(statistics.count("trials"), "fault") + " of the servers.";
}

}  // namespace

StrategyPlugin faults_plugin() {
  return {.name = "faults",
          .share = 0.4,
          .role = StrategyPlugin::Role::leads,
          .make = make_strategy<Faults>,
          .summary = summary_of};
}

}  // namespace capuchin
