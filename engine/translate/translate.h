#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/bytes.h"
#include "translate/probe_table.h"

namespace capuchin::translate {

struct Request {
  // classes.dex, classes2.dex and so on. The first definition of a class wins.
  std::vector<ByteView> dex_images;
  std::filesystem::path platform_index;
  std::filesystem::path redirects;
  std::filesystem::path cache_folder;
  // Leaves class initialisation to the runtime, which can then repeat it. Without that, the classes
  // also run on a plain JVM, where the translator's tests compare them with javac's.
  bool repeatable_statics = true;
};

struct Translation {
  // Holds no class that the platform hides, so a loader may look here first.
  std::filesystem::path jar;
  ProbeTable probes;
  // One line for each method or class that could not be translated, with the reason. Such a method
  // throws VerifyError, and such a class is left out. The text comes from the app.
  std::vector<std::string> failures;
  bool from_cache = false;
};

// Translates an app's code to JVM classes on all cores, or finds the result in the cache. Equal
// inputs give equal bytes. Runs may overlap or be killed. A damaged dex file is BadInput.
Translation translate_app(const Request& request);

}  // namespace capuchin::translate
