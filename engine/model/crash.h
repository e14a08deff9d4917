#pragma once

#include <string>
#include <vector>

#include "base/fingerprint.h"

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

// What has ended the app's process: an uncaught exception, or a main thread that stayed blocked.
struct Crash {
  std::string thread;
  std::vector<Thrown> chain;  // the exception, then its causes; never empty
  std::string limit;          // set when the runtime caused it
  bool is_hang = false;       // then the chain has one entry, with the main thread's stack
};

}  // namespace capuchin
