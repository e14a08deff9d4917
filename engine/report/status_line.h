#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <string>
#include <thread>

namespace capuchin {

// Tells how a run is getting on: in one line that is rewritten if `fd` is a terminal, else in a
// plain line now and then. Thread-safe.
class StatusLine {
 public:
  explicit StatusLine(int fd);
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  ~StatusLine();

  void show(const std::string& text);

  // `text` is called on another thread, until the status is next set.
  void follow(std::function<std::string()> text);

  // A line that stays.
  void say(const std::string& text);

 private:
  void draw();
  void erase() const;
  void put(const std::string& text) const;

  int fd_;
  bool live_;
  std::mutex mutex_;
  std::condition_variable_any timer_;
  std::function<std::string()> text_;
  std::string last_printed_;
  std::jthread ticker_;
};

}  // namespace capuchin
