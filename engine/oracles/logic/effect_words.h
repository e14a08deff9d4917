#pragma once

#include <string>

#include "oracles/logic/tree_edit.h"

namespace capuchin {

// Each says in one sentence what a seed's step has done, and what the mutant's has.
std::string sentence_for_missing(const Effect& effect);
std::string sentence_for_other(const Effect& effect, const View& instead);
std::string sentence_for_repeated(const Effect& effect);

}  // namespace capuchin
