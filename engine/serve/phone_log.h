#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "model/crash.h"

namespace capuchin::serve {

struct LogLine {
  std::size_t number = 0;
  std::string buffer;
  std::string time;
  int pid = 0;
  char level = 'I';
  std::string tag;
  std::string text;
};

// What `logcat` reads.
class PhoneLog {
 public:
  // `printed` is the end of all that the worker has printed since the install.
  void add_printed(const std::string& printed, int pid);
  void add_crash(const Crash& crash, const std::string& package, int pid);
  void add_exit(const std::string& package, int pid);

  std::vector<LogLine> since(std::size_t number) const;
  void clear() { lines_.clear(); }

  // The app has been installed anew.
  void restart() { last_printed_.clear(); }

 private:
  void add(LogLine line);

  std::deque<LogLine> lines_;
  std::size_t count_ = 0;
  std::string last_printed_;
};

}  // namespace capuchin::serve
