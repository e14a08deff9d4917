#pragma once

#include <string>
#include <vector>

#include "dex/hierarchy.h"
#include "package/zip_writer.h"
#include "translate/passes/redirects.h"

namespace capuchin::translate {

// The content of a translation's files, besides the jar.
struct TranslatedFiles {
  std::string probe_table;
  std::vector<std::string> failures;
};

// Runs the passes over each of the app's classes, on all cores, and adds the classes to `jar`.
TranslatedFiles translate_classes(const dex::Hierarchy& hierarchy, const Redirects& redirects,
                                  bool repeatable_statics, ZipWriter& jar);

}  // namespace capuchin::translate
