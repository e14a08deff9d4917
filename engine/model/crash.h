#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/screen.h"

namespace capuchin {

struct StackFrame {
  std::string class_name;
  std::string method;
  std::string file;  // empty when unknown
  int line = 0;      // 0 when unknown
  bool in_apk = false;
  // Hashes of the frame's code, which stay the same when lines move or lambdas are renumbered: of
  // its line, and of the outermost loop around that, else of the line. They are 0 when unknown.
  Fingerprint line_code = 0;
  Fingerprint loop_code = 0;
};

struct Thrown {
  std::string class_name;
  std::string message;
  std::vector<StackFrame> frames;  // innermost first
};

enum class FindingKind : std::uint8_t { crash, hang, assertion, data_loss, logic, exit };

// How the last screen differs from the one that the steps give without those that are inserted.
struct Contrast {
  std::string cause;  // the same for each visit, and in the next build
  Rect expected;      // the view on that screen, and on this; either may be empty
  Rect actual;
  // What the cause has in common with others that the same code brings about, as in another
  // language. Empty if nothing.
  std::string root_cause;
};

// An uncaught exception, the stack of a main thread that stayed blocked, a user's assertion that
// does not hold, a screen that is not as it should be, or the call by which the app ended itself.
struct Crash {
  std::string thread;
  std::vector<Thrown> chain;  // the exception, then its causes; never empty
  std::string limit;          // set when the runtime caused it
  FindingKind kind = FindingKind::crash;
  std::optional<Contrast> contrast;
};

}  // namespace capuchin
