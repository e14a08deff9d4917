#include "analysis/callbacks/own_code.h"

#include "dex/descriptor.h"
#include "ownership/ownership.h"

namespace capuchin::analysis {

OwnCode::OwnCode(const Apk& apk, const symbolic::Program& program) {
  const std::vector<dex::ClassDef>& classes = program.hierarchy().app_classes();
  std::vector<std::string> names;
  names.reserve(classes.size());
  for (const dex::ClassDef& each : classes) names.push_back(dex::java_name(each.type));

  AppCode code = ownership::own_code(apk, names);
  code.all_code = false;
  for (std::size_t index = 0; index < classes.size(); ++index) {
    if (code.owns(names[index]) && !is_library_class(names[index]))
      types_.insert(classes[index].type);
  }
}

}  // namespace capuchin::analysis
