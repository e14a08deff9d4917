#pragma once

#include <string>
#include <vector>

#include "dex/hierarchy.h"
#include "translate/passes/redirects.h"

namespace capuchin::translate {

// The content of a translation's files.
struct TranslatedFiles {
  std::string jar;
  std::string probe_table;
  std::vector<std::string> failures;
};

// Runs the passes over each of the app's classes, on all cores.
TranslatedFiles translate_classes(const dex::Hierarchy& hierarchy, const Redirects& redirects,
                                  bool repeatable_statics);

}  // namespace capuchin::translate
