#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/crash.h"
#include "model/finding_kind.h"
#include "model/screen.h"

namespace capuchin {

// How the last screen differs from the one that the steps give without those that are inserted.
struct ScreenDiff {
  std::string cause;  // the same for each visit, and in the next build
  Rect expected;      // the view on that screen, and on this; either may be empty
  Rect actual;
  // What the cause has in common with others that the same code brings about, as in another
  // language. Empty if nothing.
  std::string root_cause;
};

// Anything that an oracle has found wrong with the app.
struct Violation {
  FindingKind kind = FindingKind::crash;
  std::string thread = "main";
  // The exception, then its causes; never empty. Where nothing was thrown, its one entry names the
  // fault and describes it.
  std::vector<Thrown> chain;
  std::optional<ScreenDiff> diff;
};

}  // namespace capuchin
