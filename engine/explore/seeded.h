#pragma once

#include <deque>
#include <mutex>
#include <span>

#include "explore/strategy.h"

namespace capuchin {

// Takes the sequences of an earlier run, as far as this build allows, and stocks those that still
// reach new code. The last and longest come first, since other strategies soon find the short ones.
class Seeded : public Strategy {
 public:
  Seeded(Knowledge& knowledge, std::span<const Sequence> seeds)
      : knowledge_(knowledge), left_(seeds.rbegin(), seeds.rend()) {}

  std::string_view name() const override { return "baseline"; }
  void explore(Episode& episode, Random& random) override;
  bool is_finished() override;

 private:
  std::vector<Event> next_for(const Entry& entry);

  Knowledge& knowledge_;
  std::mutex mutex_;
  std::deque<Sequence> left_;
};

}  // namespace capuchin
