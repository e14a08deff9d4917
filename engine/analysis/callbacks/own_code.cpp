#include "analysis/callbacks/own_code.h"

#include "dex/descriptor.h"
#include "dex/scan.h"
#include "model/app_code.h"

namespace capuchin::analysis {

OwnCode::OwnCode(const Manifest& manifest, const symbolic::Program& program) {
  const std::vector<dex::ClassDef>& classes = program.hierarchy().app_classes();
  std::vector<std::string> names;
  names.reserve(classes.size());
  for (const dex::ClassDef& each : classes) names.push_back(dex::java_name(each.type));
  AppNames declared{.package = manifest.package};
  if (!manifest.application_class.empty()) declared.main.push_back(manifest.application_class);
  for (const Component& launcher : manifest.launchers())
    declared.main.push_back(launcher.class_name());
  for (const Component& each : manifest.components)
    declared.components.push_back(each.class_name());

  const AppCode code = find_app_code(declared, names);
  const AppCode by_name{code.packages};
  for (std::size_t index = 0; index < classes.size(); ++index) {
    if (by_name.owns(names[index]) && !is_library_class(names[index]))
      types_.insert(classes[index].type);
  }
  if (code.all_code) add_neighbours(program);
}

void OwnCode::add_neighbours(const symbolic::Program& program) {
  const std::unordered_set<std::string_view> named = types_;
  for (const dex::ClassDef& owner : program.hierarchy().app_classes()) {
    if (symbolic::is_library_type(owner.type)) continue;
    const bool is_named = named.contains(owner.type);
    for (const dex::MethodDef& method : owner.methods) {
      for (const dex::DecodedInstruction& each : dex::instructions_of(*owner.file, method)) {
        const dex::Instruction& instruction = each.instruction;
        if (named.contains(instruction.member.owner)) types_.insert(owner.type);
        if (is_named && instruction.op == dex::Op::new_instance &&
            program.hierarchy().app_class(instruction.text) != nullptr &&
            !symbolic::is_library_type(instruction.text))
          types_.insert(instruction.text);
      }
    }
  }
}

}  // namespace capuchin::analysis
