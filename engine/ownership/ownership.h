#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "model/code/app_code.h"
#include "model/code/own_methods.h"
#include "package/apk.h"

// Which code is the app's own, by the code itself. A damaged dex file is BadInput.
namespace capuchin::ownership {

AppNames names_in(const Manifest& manifest);

// For an obfuscated app, whose classes in `packages` have kept their names.
OwnMethods estimate_own_methods(const Apk& apk, const std::vector<std::string>& packages);

// Gives what `estimate_own_methods` does for these packages.
using Estimator = std::function<OwnMethods(const std::vector<std::string>&)>;

// Adds the app's other modules to what `find_app_code` has found, and estimates where names do not
// tell. `classes` are the names of all in the APK; if they are `retraced`, those that a mapping
// gives.
AppCode own_code(const Apk& apk, const AppCode& by_names, std::span<const std::string> classes,
                 bool retraced, const Estimator& estimate);

// The same from the start, with no mapping and no cache.
AppCode own_code(const Apk& apk, std::span<const std::string> classes);

}  // namespace capuchin::ownership
