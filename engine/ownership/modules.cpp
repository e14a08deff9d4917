#include "ownership/modules.h"

#include <algorithm>
#include <map>
#include <set>

#include "dex/code/scan.h"
#include "dex/descriptor.h"
#include "model/code/app_code.h"
#include "model/code/generated_code.h"
#include "ownership/libraries.h"

namespace capuchin::ownership {
namespace {

using PackageSet = std::set<std::string, std::less<>>;

bool lies_in_any(std::string_view name, const Packages& packages) {
  return std::ranges::any_of(packages, [name](const auto& each) { return lies_in(name, each); });
}

void add_package_of(std::string_view class_name, PackageSet& packages) {
  if (!packages.contains(package_of(class_name)) && !is_generated_class(class_name))
    packages.emplace(package_of(class_name));
}

// Those with code that a person wrote.
PackageSet packages_in(std::span<const dex::DexFile> files) {
  PackageSet packages;
  for (const dex::DexFile& file : files) {
    for (std::uint32_t index = 0; index < file.class_count(); ++index)
      add_package_of(dex::java_name(file.class_descriptor(index)), packages);
  }
  return packages;
}

// A package stands for its subpackages too, so one that has a library under it is passed over.
Packages joined(const Packages& packages, const PackageSet& found, const PackageSet& all) {
  PackageSet roots(packages.begin(), packages.end());
  for (const std::string& package : found) {
    const bool holds_library = std::ranges::any_of(all, [&](const std::string& each) {
      return lies_in(each, package) && is_known_library(each);
    });
    if (!is_obfuscated_package(package) && !holds_library) roots.insert(package);
  }
  Packages outermost;
  for (const std::string& root : roots) {  // a package sorts before its subpackages
    if (!lies_in_any(root, outermost)) outermost.push_back(root);
  }
  return outermost;
}

// D8 fills each file with libraries before it begins the next.
bool is_nearly_full(const dex::DexFile& file) {
  constexpr std::uint32_t nearly_all_ids = 45'000;
  return file.method_id_count() > nearly_all_ids;
}

// The packages whose classes these extend, implement or call.
void add_uses(const dex::ClassDef& definition, std::set<std::string_view>& types) {
  types.insert(definition.superclass);
  types.insert(definition.interfaces.begin(), definition.interfaces.end());
  for (const dex::MethodDef& method : definition.methods) {
    for (const dex::DecodedInstruction& each : dex::instructions_of(*definition.file, method)) {
      if (dex::is_invoke(each.instruction.op)) types.insert(each.instruction.member.owner);
    }
  }
}

}  // namespace

Packages with_organisation(const Packages& packages, std::span<const std::string> classes) {
  PackageSet all;
  for (const std::string& name : classes) add_package_of(name, all);
  PackageSet found;
  for (const std::string& own : packages) {
    const std::string_view organisation = organisation_of(own);
    for (std::string_view package : all) {
      if (organisation.empty() || !lies_in(package, organisation)) continue;
      while (package_of(package).size() > organisation.size()) package = package_of(package);
      found.emplace(package);
    }
  }
  return joined(packages, found, all);
}

Packages with_module_files(Packages packages, std::span<const dex::DexFile> files) {
  PackageSet found;
  for (const dex::DexFile& file : files) {
    PackageSet held = packages_in({&file, 1});
    const bool has_own = std::ranges::any_of(
        held, [&](const std::string& package) { return lies_in_any(package, packages); });
    const bool has_library = std::ranges::any_of(held, is_known_library);
    if (has_own && has_library) return packages;  // this build does not keep them apart
    if (!has_library && !is_nearly_full(file)) found.merge(held);
  }
  return joined(packages, found, packages_in(files));
}

Packages with_dependents(Packages packages, std::span<const dex::DexFile> files) {
  std::map<std::string, std::set<std::string_view>> types_used_by;
  for (const dex::DexFile& file : files) {
    for (std::uint32_t index = 0; index < file.class_count(); ++index) {
      const std::string name = dex::java_name(file.class_descriptor(index));
      if (lies_in_any(name, packages) || is_known_library(name) || is_generated_class(name))
        continue;
      add_uses(dex::read_class(file, index), types_used_by[std::string(package_of(name))]);
    }
  }
  const auto is_own = [&](std::string_view type) {
    return type.starts_with('L') && lies_in_any(dex::java_name(type), packages);
  };
  const PackageSet all = packages_in(files);
  while (true) {
    PackageSet found;
    for (const auto& [package, types] : types_used_by) {
      if (std::ranges::any_of(types, is_own)) found.insert(package);
    }
    if (found.empty()) return packages;
    for (const std::string& package : found) types_used_by.erase(package);
    packages = joined(packages, found, all);
  }
}

}  // namespace capuchin::ownership
