#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "model/code/coverage.h"

namespace capuchin {

// Several classes may share a file, and even a line. Such a line counts once.
struct CoveredFile {
  std::vector<const CoveredClass*> classes;
  std::map<int, CoveredLine> lines;
  CodeCoverage sum;
};

struct CoveredPackage {
  std::map<std::string, CoveredFile> files;
  CodeCoverage sum;
};

// By name. They point into `classes`.
std::map<std::string, CoveredPackage> packages_of(std::span<const CoveredClass> classes);

}  // namespace capuchin
