#pragma once

#include <string>

#include "report/presentation.h"

// The files that CI services read. docs/reference/ci.md describes them.
namespace capuchin {

std::string junit_xml(const Report& report, const Presentation& presentation);
std::string sarif(const Report& report, const Presentation& presentation);
std::string lcov(const Coverage& coverage, const Sources& sources);
std::string jacoco_xml(const Report& report);

}  // namespace capuchin
