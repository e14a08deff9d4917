#pragma once

#include <cstdint>
#include <string>
#include <vector>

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

enum class FindingKind : std::uint8_t { crash, hang, assertion };

// An uncaught exception, the stack of a main thread that stayed blocked, or a user's assertion that
// does not hold, as the device saw it.
struct Crash {
  std::string thread;
  std::vector<Thrown> chain;  // the exception, then its causes; never empty
  std::string limit;          // set when the runtime caused it
  FindingKind kind = FindingKind::crash;
};

}  // namespace capuchin
