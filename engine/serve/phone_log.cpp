#include "serve/phone_log.h"

#include <fmt/chrono.h>
#include <re2/re2.h>

#include <algorithm>
#include <iterator>
#include <sstream>

#include "report/plain_words.h"

namespace capuchin::serve {
namespace {

constexpr std::size_t max_lines = 20'000;
constexpr int system_pid = 1000;

}  // namespace

void PhoneLog::add_printed(const std::string& printed, int pid) {
  // The worker drops the start of its log now and then.
  constexpr std::size_t overlap = 1000;
  const std::string tail =
      last_printed_.substr(last_printed_.size() - std::min(overlap, last_printed_.size()));
  const std::size_t found =
      printed.starts_with(last_printed_) ? last_printed_.size() - tail.size() : printed.rfind(tail);
  std::istringstream lines(found == std::string::npos ? printed
                                                      : printed.substr(found + tail.size()));
  last_printed_ = printed;
  const RE2 logged("([VDIWEA])/(.*?): (.*)");
  for (std::string text; std::getline(lines, text);) {
    LogLine line{.buffer = "main", .pid = pid, .level = 'W', .tag = "System.err", .text = text};
    RE2::FullMatch(text, logged, &line.level, &line.tag, &line.text);
    add(std::move(line));
  }
}

void PhoneLog::add_exit(const std::string& package, int pid) {
  add({.buffer = "system",
       .pid = system_pid,
       .tag = "ActivityManager",
       .text = fmt::format("Process {} (pid {}) has died", package, pid)});
}

void PhoneLog::add_crash(const Crash& crash, const std::string& package, int pid) {
  if (crash.is_hang) {
    add({.buffer = "events",
         .pid = system_pid,
         .tag = "am_anr",
         .text = fmt::format("[0,{},{},0,{}]", pid, package, crash.chain.front().message)});
    add({.buffer = "system",
         .pid = system_pid,
         .level = 'E',
         .tag = "ActivityManager",
         .text = "ANR in " + package});
    return;
  }
  std::istringstream lines(fmt::format("FATAL EXCEPTION: {}\nProcess: {}, PID: {}\n{}",
                                       crash.thread, package, pid, stack_text(crash.chain)));
  for (std::string text; std::getline(lines, text);)
    add({.buffer = "crash", .pid = pid, .level = 'E', .tag = "AndroidRuntime", .text = text});
}

std::vector<LogLine> PhoneLog::since(std::size_t number) const {
  return {std::ranges::upper_bound(lines_, number, {}, &LogLine::number), lines_.end()};
}

void PhoneLog::add(LogLine line) {
  using namespace std::chrono;
  const system_clock::time_point now = system_clock::now();
  line.number = ++count_;
  line.time = fmt::format("{:%m-%d %H:%M:%S}.{:03}", fmt::localtime(system_clock::to_time_t(now)),
                          duration_cast<milliseconds>(now.time_since_epoch()).count() % 1000);
  lines_.push_back(std::move(line));
  if (lines_.size() > max_lines) lines_.pop_front();
}

}  // namespace capuchin::serve
