#pragma once

#include <string>
#include <vector>

#include "report/json.h"

// A finding's steps for other tools, to be taken on a phone. Each throws BadInput if its format
// could not show the finding.
namespace capuchin {

struct Exported {
  std::string text;
  std::vector<std::string> warnings;  // of what the format cannot express; the text has them too
};

Exported export_maestro(const SavedFinding& saved);
Exported export_robo(const SavedFinding& saved);
Exported export_adb(const SavedFinding& saved);
Exported export_monkey(const SavedFinding& saved);
Exported export_uiautomator(const SavedFinding& saved);

}  // namespace capuchin
