#pragma once

#include <span>
#include <string>
#include <vector>

#include "dex/dex_file.h"

// The packages of an app's other modules. Each function returns `packages` with those added.
namespace capuchin::ownership {

using Packages = std::vector<std::string>;

// Those under the same organisation's name. `classes` are the names of all in the APK.
Packages with_organisation(const Packages& packages, std::span<const std::string> classes);

// Those in dex files that hold no library. A debug build keeps the modules in such files.
Packages with_module_files(Packages packages, std::span<const dex::DexFile> files);

// Those whose code uses the app's, since no library does. R8 must not have optimised the code.
Packages with_dependents(Packages packages, std::span<const dex::DexFile> files);

}  // namespace capuchin::ownership
