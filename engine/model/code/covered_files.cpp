#include "model/code/covered_files.h"

#include "model/code/app_code.h"

namespace capuchin {

std::map<std::string, CoveredPackage> packages_of(std::span<const CoveredClass> classes) {
  std::map<std::string, CoveredPackage> packages;
  for (const CoveredClass& each : classes) {
    CoveredFile& file = packages[std::string(package_of(each.name))].files[each.file];
    file.classes.push_back(&each);
    file.sum.add({.methods = each.sum.methods, .branches = each.sum.branches});
    for (const auto& [number, line] : each.lines) {
      file.lines[number].covered |= line.covered;
      file.lines[number].branches.add(line.branches);
    }
  }
  for (auto& [name, package] : packages) {
    for (auto& [file_name, file] : package.files) {
      for (const auto& [number, line] : file.lines) file.sum.lines.count(line.covered);
      package.sum.add(file.sum);
    }
  }
  return packages;
}

}  // namespace capuchin
