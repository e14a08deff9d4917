#include "report/status_line.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <string_view>

#include "base/text.h"

namespace capuchin {
namespace {

bool can_rewrite_lines(int fd) {
  const char* terminal = std::getenv("TERM");
  return ::isatty(fd) != 0 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

// A line that wrapped could not be erased.
std::size_t usable_columns(int fd) {
  winsize size{};
  return ::ioctl(fd, TIOCGWINSZ, &size) == 0 && size.ws_col > 1 ? size.ws_col - 1U : 79;
}

}  // namespace

StatusLine::StatusLine(int fd) : fd_(fd), live_(can_rewrite_lines(fd)) {
  ticker_ = std::jthread([this](const std::stop_token& stop) {
    const std::chrono::milliseconds period(live_ ? 250 : 10'000);
    std::unique_lock lock(mutex_);
    while (!timer_.wait_for(lock, stop, period, [&stop] { return stop.stop_requested(); })) draw();
  });
}

StatusLine::~StatusLine() {
  ticker_.request_stop();
  ticker_.join();
  erase();
}

void StatusLine::show(const std::string& text) {
  follow([text] { return text; });
}

void StatusLine::follow(std::function<std::string()> text) {
  const std::scoped_lock lock(mutex_);
  text_ = std::move(text);
  draw();
}

void StatusLine::say(const std::string& text) {
  const std::scoped_lock lock(mutex_);
  erase();
  put(printable(text) + "\n");
}

void StatusLine::draw() {
  const std::string line = text_ ? printable(text_()) : "";
  if (live_) {
    put("\r" + std::string(text_prefix(line, usable_columns(fd_))) + "\x1b[K");
  } else if (!line.empty() && line != last_printed_) {
    put(line + "\n");
    last_printed_ = line;
  }
}

void StatusLine::erase() const {
  if (live_) put("\r\x1b[K");
}

// A reader that has gone away is no reason to stop the run.
void StatusLine::put(const std::string& text) const {
  [[maybe_unused]] const ssize_t written = ::write(fd_, text.data(), text.size());
}

}  // namespace capuchin
