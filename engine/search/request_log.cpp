#include "search/request_log.h"

#include "oracles/rare_input.h"

namespace capuchin {

void RequestLog::add(const std::vector<Exchange>& exchanges, const Trace& trace) {
  constexpr std::size_t max_endpoints = 100;
  const auto cost = [](const Trace& way) {
    return std::pair(way.sequence.has_fault(), cost_of(way.sequence));
  };
  for (const Exchange& exchange : exchanges) {
    const std::scoped_lock lock(mutex_);
    add_use(uses_,
            {exchange.endpoint, exchange.source, exchange.origin, 1, exchange.met_fault ? 1U : 0U});
    if (exchange.met_fault || !exchange.faults || trace.sequence.is_forced()) continue;
    const auto known = std::ranges::find(endpoints_, exchange.endpoint, &Endpoint::name);
    if (known == endpoints_.end()) {
      if (endpoints_.size() < max_endpoints)
        endpoints_.push_back(std::make_shared<Endpoint>(exchange.endpoint, trace, exchange.faults));
      continue;
    }
    const bool is_nearer = cost(trace) < cost((*known)->way);
    if (is_nearer || *exchange.faults != *(*known)->faults)
      *known = std::make_shared<Endpoint>(exchange.endpoint, is_nearer ? trace : (*known)->way,
                                          exchange.faults);
  }
}

std::vector<EndpointUse> RequestLog::uses() const {
  const std::scoped_lock lock(mutex_);
  return uses_;
}

std::vector<std::shared_ptr<const RequestLog::Endpoint>> RequestLog::endpoints() const {
  const std::scoped_lock lock(mutex_);
  return endpoints_;
}

}  // namespace capuchin
