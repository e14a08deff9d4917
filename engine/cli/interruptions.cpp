#include "cli/interruptions.h"

#include <sys/signalfd.h>
#include <unistd.h>

#include <csignal>

#include "base/error.h"

namespace capuchin {

Interruptions::Interruptions() {
  sigset_t signals;
  ::sigemptyset(&signals);
  ::sigaddset(&signals, SIGINT);
  ::sigaddset(&signals, SIGTERM);
  signals_ = Descriptor(::signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC));
  if (!signals_) throw Error("cannot watch for signals: " + last_system_error());
  // Nor may a closed pipe, as after `| head`, cost the report.
  ::sigaddset(&signals, SIGPIPE);
  ::pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

int Interruptions::count() {
  // Programs such as `timeout` signal both the process and its group, and mean it once.
  constexpr double echo_seconds = 0.1;
  const std::scoped_lock lock(mutex_);
  signalfd_siginfo signal{};
  while (::read(signals_.get(), &signal, sizeof signal) > 0) {
    if (count_ == 0 || since_last_.seconds() > echo_seconds) ++count_;
    since_last_ = Stopwatch();
  }
  return count_;
}

}  // namespace capuchin
