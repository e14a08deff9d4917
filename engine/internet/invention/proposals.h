#pragma once

#include <functional>
#include <vector>

#include "internet/invention/learner.h"
#include "model/crash.h"

namespace capuchin {

// A change to the values, which is kept if it gets the app further.
struct Proposal {
  std::function<void(AnswerModel&)> apply;
  bool needs_progress = true;      // without it, a repair need only end the crash
  std::vector<Proposal> narrower;  // to be preferred, if one of them does as well
};

// The model notes each that these give, so none comes twice.
std::vector<Proposal> take_proposals(const Served& served, AnswerModel& model);
// Those that might end the crash.
std::vector<Proposal> take_repairs(const Crash& crash, bool is_at_the_start, const Served& served,
                                   AnswerModel& model);

}  // namespace capuchin
