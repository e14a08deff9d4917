#pragma once

#include <optional>
#include <vector>

#include "internet/endpoint.h"
#include "model/servers/fault.h"

namespace capuchin {

// The reply that the fault gives in place of the usual one, if it needs none of that.
std::optional<Reply> reply_for(const Fault& fault);
// For the other faults. Returns whether there was anything to change.
bool apply(const Fault& fault, Reply& reply);

// Those that the server could have, the likeliest to show a bug first. `edits` are the changes to
// its answer that are worth a try, in the same order.
std::vector<Fault> faults_for(const HttpRequest& request, const Endpoint& endpoint,
                              const Reply& reply, const std::vector<Fault>& edits);

}  // namespace capuchin
