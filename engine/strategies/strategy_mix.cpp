#include "strategies/strategy_mix.h"

#include <algorithm>

namespace capuchin {
namespace {

// The events that the leader has before the others begin.
constexpr double head_start = 1000;

struct SavedMix {
  Fingerprint setup = 0;
  std::map<std::string, std::string> strategies;
  std::string scheduler;

  void fields(auto& list) {
    list(1, setup);
    list(2, strategies);
    list(3, scheduler);
  }
};

Scheduler::Terms terms_of(const StrategyPlugin& plugin, bool is_named) {
  using enum StrategyPlugin::Role;
  if (plugin.role == automatic || (is_named && plugin.role != assists)) return {};
  return {plugin.share, plugin.role == follows ? head_start : 0};
}

}  // namespace

StrategyMix::StrategyMix(const std::vector<std::string>& names, bool named, StrategyContext context)
    : setup_(fingerprint(to_binary(context.options), named)) {
  context.is_alone = names.size() == 1;
  std::vector<Scheduler::Terms> terms;
  const auto add = [&](const StrategyPlugin& plugin) {
    std::unique_ptr<Strategy> strategy = plugin.make(context);
    if (!strategy) return;
    members_.push_back({plugin.name, std::move(strategy)});
    terms.push_back(terms_of(plugin, named || context.is_alone));
    setup_ = mixed(setup_, plugin.name);
  };
  for (const StrategyPlugin& plugin : strategy_plugins()) {
    if (plugin.role == StrategyPlugin::Role::automatic) add(plugin);
  }
  for (const std::string& name : names) add(strategy_named(name));
  scheduler_.emplace(terms);

  context.shared.make_observers = [this] {
    std::vector<std::unique_ptr<WalkObserver>> observers;
    for (const Member& member : members_) {
      if (auto observer = member.strategy->observe_walk()) observers.push_back(std::move(observer));
    }
    return observers;
  };
}

const StrategyMix::Member* StrategyMix::next() {
  const std::optional<std::size_t> turn = scheduler_->next(
      [this](std::size_t index) { return members_[index].strategy->is_finished(); });
  return turn ? &members_[*turn] : nullptr;
}

void StrategyMix::note(const Member& member, double cost, double gain) {
  scheduler_->note(static_cast<std::size_t>(&member - members_.data()), cost, gain);
}

void StrategyMix::add_statistics(std::map<std::string, Statistics>& sums) const {
  for (const auto& [name, strategy] : members_) {
    const std::optional<Statistics> own = strategy->statistics();
    if (!own) continue;
    Statistics& sum = sums[std::string(name)];
    sum.flags.clear();  // they tell how things stand now
    sum.add(*own);
  }
}

std::vector<Explored> StrategyMix::explored() const {
  std::vector<Explored> all;
  for (const Member& member : members_) {
    std::vector<Explored> own = member.strategy->explored();
    std::ranges::move(own, std::back_inserter(all));
  }
  return all;
}

std::string StrategyMix::save() const {
  SavedMix saved{.setup = setup_, .scheduler = to_binary(*scheduler_)};
  for (const auto& [name, strategy] : members_)
    saved.strategies[std::string(name)] = strategy->save();
  return to_binary(saved);
}

void StrategyMix::restore(std::string_view saved) {
  auto mix = from_binary<SavedMix>(saved);
  if (mix.setup != setup_) return;
  read_binary(mix.scheduler, *scheduler_);
  for (const auto& [name, strategy] : members_)
    strategy->restore(mix.strategies[std::string(name)]);
}

}  // namespace capuchin
