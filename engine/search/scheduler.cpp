#include "search/scheduler.h"

#include <algorithm>
#include <cmath>

namespace capuchin {
namespace {

// Of the cost after which a gain counts half.
constexpr double half_life = 1000;
// A rate below this is as good as none.
constexpr double least_rate = 1.0 / 3000;
// A few events say little about a rate.
constexpr double least_cost = 50;
// So much of its share a strategy keeps when it gains nothing.
constexpr double kept_share = 0.4;
// What one that had to wait may catch up on.
constexpr double max_credit = 500;

}  // namespace

double Scheduler::Account::rate() const {
  return least_rate + recent_gain / (least_cost + recent_cost);
}

Scheduler::Scheduler(const std::vector<Terms>& terms) {
  for (const Terms& each : terms) accounts_.push_back({each});
}

std::optional<std::size_t> Scheduler::next(const std::function<bool(std::size_t)>& is_finished) {
  const std::scoped_lock lock(mutex_);
  const auto rank = [this](std::size_t index) {
    return std::pair(accounts_[index].terms.after > spent_, accounts_[index].debt);
  };
  std::optional<std::size_t> turn;
  for (std::size_t index = 0; index < accounts_.size(); ++index) {
    if (!is_finished(index) && (!turn || rank(index) < rank(*turn))) turn = index;
  }
  if (!turn) return turn;
  const double least_debt = accounts_[*turn].debt - max_credit;
  for (Account& account : accounts_) account.debt = std::max(account.debt, least_debt);
  return turn;
}

void Scheduler::note(std::size_t strategy, double cost, double gain) {
  const std::scoped_lock lock(mutex_);
  spent_ += cost;
  Account& own = accounts_.at(strategy);
  const double fading = std::exp2(-cost / half_life);
  own.recent_cost = own.recent_cost * fading + cost;
  own.recent_gain = own.recent_gain * fading + gain;

  double shares = 0;
  double rates = 0;
  for (const Account& account : accounts_) {
    if (account.recent_cost == 0) continue;
    shares += account.terms.share;
    rates += account.terms.share * account.rate();
  }
  const double lead = rates > 0 ? own.rate() * shares / rates : 1;
  own.debt += cost / (own.terms.share * (kept_share + (1 - kept_share) * lead));
}

}  // namespace capuchin
