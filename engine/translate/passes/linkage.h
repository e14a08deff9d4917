#pragma once

#include <string_view>
#include <vector>

#include "dex/code/code.h"
#include "dex/hierarchy.h"

namespace capuchin::translate {

// Rewrites the references that Android links and the JVM would not, or would link elsewhere.
// Adds to `interfaces` those that the class must implement directly for its super calls.
void mend_linkage(dex::Code& code, const dex::ClassDef& owner, const dex::Hierarchy& hierarchy,
                  std::vector<std::string_view>& interfaces);

// Android takes a passed instance-of as a cast. This adds the cast for arrays of primitives, whose
// type decides on opcodes. Needs `separate_outcomes`.
void add_implied_casts(dex::Code& code);

}  // namespace capuchin::translate
