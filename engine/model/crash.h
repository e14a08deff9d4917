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
};

struct Thrown {
  std::string class_name;
  std::string message;
  std::vector<StackFrame> frames;  // innermost first
};

enum class FindingKind : std::uint8_t { crash, hang, assertion, data_loss, logic };

// How the last screen differs from the one that the steps give without those that are inserted.
struct Contrast {
  std::string cause;  // the same for each visit, and in the next build
  Rect expected;      // the view on that screen, and on this; either may be empty
  Rect actual;
};

// An uncaught exception, the stack of a main thread that stayed blocked, a user's assertion that
// does not hold, or a screen that is not as it should be.
struct Crash {
  std::string thread;
  std::vector<Thrown> chain;  // the exception, then its causes; never empty
  std::string limit;          // set when the runtime caused it
  FindingKind kind = FindingKind::crash;
  std::optional<Contrast> contrast;
};

}  // namespace capuchin
