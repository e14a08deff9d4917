#pragma once

#include <string>
#include <utility>
#include <vector>

#include "fakes/fake_device.h"
#include "strategies/strategy_mix.h"

namespace capuchin {

inline StrategyOptions with_depth(std::uint64_t depth, StrategyOptions others = {}) {
  others.given["--depth"][""] = depth;
  return others;
}

inline StrategyOptions with_word(const std::string& flag, const std::string& word) {
  return {{{flag, {{word, 1}}}}};
}

// Strategies on a fake device.
struct Rig {
  Rig(const std::vector<std::string>& names, fakes::App app, StrategyOptions options = {})
      : device(std::move(app)), mix(names, true, {shared, analysis, std::move(options)}) {}

  void explore(std::uint64_t events, std::uint64_t seed = 1) {
    Random random(seed);
    for (Budget budget(events); !budget.exhausted();) {
      const StrategyMix::Member* turn = mix.next();
      if (turn == nullptr) return;
      Episode episode({0, device, code, budget, discoveries}, {}, turn->name);
      turn->strategy->explore(episode, random);
      mix.note(*turn, static_cast<double>(1 + episode.length()), 0);
    }
  }

  fakes::FakeDevice device;
  AppCode code = fakes::app_code();
  Discoveries discoveries;
  SharedState shared;
  Analysis analysis;
  StrategyMix mix;
};

}  // namespace capuchin
