#pragma once

#include "blame/criteria.h"

namespace capuchin::blame {

// Searches backwards from the criteria for a gap, and gives the nearest. `is_null` says that the
// crash is the use of a null.
//
// Two questions lead to each other. Where does a value come from? Of the places that may have given
// it, the search follows those that ran. If they give only constants, as with a field that nothing
// has set, it asks of the others: why did this not run? That leads to a branch, and so to a value,
// or to a call that threw, or to the callers.
//
// The search knows fields, not objects. So it gives up where many places meet, as in a library's
// holder of any value, and the crash is then the app's.
std::optional<Cause> slice(Execution& execution, const std::vector<Criterion>& criteria,
                           bool is_null);

}  // namespace capuchin::blame
