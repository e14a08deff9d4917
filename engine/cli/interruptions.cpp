#include "cli/interruptions.h"

#include <csignal>

namespace capuchin {
namespace {

sigset_t stopping_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  return signals;
}

// Returns the one that was pending, or 0.
int take_signal() {
  sigset_t pending;
  ::sigpending(&pending);
  if (sigismember(&pending, SIGINT) != 1 && sigismember(&pending, SIGTERM) != 1) return 0;
  const sigset_t signals = stopping_signals();
  int taken = 0;
  return ::sigwait(&signals, &taken) == 0 ? taken : 0;
}

}  // namespace

Interruptions::Interruptions() {
  sigset_t signals = stopping_signals();
  // Nor may a closed pipe, as after `| head`, cost the report.
  sigaddset(&signals, SIGPIPE);
  ::pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

int Interruptions::count() {
  // Programs such as `timeout` signal both the process and its group, and mean it once.
  constexpr double echo_seconds = 0.1;
  const std::scoped_lock lock(mutex_);
  while (const int signal = take_signal()) {
    has_sigterm_ = has_sigterm_ || signal == SIGTERM;
    if (count_ == 0 || since_last_.seconds() > echo_seconds) ++count_;
    since_last_ = Stopwatch();
  }
  return count_;
}

bool Interruptions::has_sigterm() {
  count();
  const std::scoped_lock lock(mutex_);
  return has_sigterm_;
}

}  // namespace capuchin
