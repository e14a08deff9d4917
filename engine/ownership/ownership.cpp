#include "ownership/ownership.h"

#include "dex/files.h"
#include "ownership/compilers.h"
#include "ownership/modules.h"

namespace capuchin::ownership {

AppNames names_in(const Manifest& manifest) {
  AppNames names{.package = manifest.package};
  if (!manifest.application_class.empty()) names.main.push_back(manifest.application_class);
  for (const Component& launcher : manifest.launchers())
    names.main.push_back(launcher.class_name());
  for (const Component& each : manifest.components) names.components.push_back(each.class_name());
  return names;
}

AppCode own_code(const Apk& apk, const AppCode& by_names, std::span<const std::string> classes,
                 bool retraced, const Estimator& estimate) {
  if (by_names.packages.empty()) return by_names;
  AppCode code{.packages = with_organisation(by_names.packages, classes),
               .former = std::make_shared<const AppCode>(by_names)};
  if (retraced) return code;
  if (by_names.all_code) {
    code.estimate = std::make_shared<const OwnMethods>(estimate(code.packages));
  } else if (!is_optimised_by_r8(apk)) {
    const std::vector<dex::DexFile> files = dex::read_files(dex::images_of(apk));
    if (is_debug_build_of_d8(apk)) code.packages = with_module_files(code.packages, files);
    code.packages = with_dependents(code.packages, files);
  }
  return code;
}

AppCode own_code(const Apk& apk, std::span<const std::string> classes) {
  return own_code(apk, find_app_code(names_in(apk.manifest), classes), classes, false,
                  [&apk](const Packages& packages) { return estimate_own_methods(apk, packages); });
}

}  // namespace capuchin::ownership
