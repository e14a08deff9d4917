#include "base/process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <condition_variable>
#include <csignal>
#include <cstdlib>
#include <future>
#include <mutex>
#include <sstream>

#include "base/error.h"
#include "base/file.h"

#ifdef __linux__
#include <sys/prctl.h>
#endif

namespace capuchin {
namespace {

std::string find_program(const std::string& name) {
  if (name.find('/') != std::string::npos) {
    if (::access(name.c_str(), X_OK) == 0) return std::filesystem::absolute(name);
    throw Error(fmt::format("cannot run {}: {}", name, last_system_error()));
  }
  const char* path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "/usr/bin:/bin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    const std::filesystem::path candidate = std::filesystem::path(folder) / name;
    if (candidate.is_absolute() && ::access(candidate.c_str(), X_OK) == 0) return candidate;
  }
  throw Error(fmt::format("{} is not installed", name));
}

std::vector<char*> null_terminated(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

void close_from(int first) {
#ifdef __linux__
  ::closefrom(first);
#else
  for (int fd = first, end = ::getdtablesize(); fd < end; ++fd) ::close(fd);
#endif
}

// Returns the child's id, or -1. The child makes only calls that are safe after fork().
pid_t spawn(const std::string& program, const Command& command, int output) {
  const std::vector<char*> arguments = null_terminated(command.arguments);
  const std::vector<char*> environment = null_terminated(command.environment);
  const pid_t parent = ::getpid();
  std::vector<int> given = command.descriptors;
  const pid_t child = ::fork();
  if (child != 0) return child;

#ifdef __linux__
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);  // elsewhere, a worker ends when its channel closes
#endif
  if (::getppid() != parent) ::_exit(127);
  ::setsid();
  sigset_t none;
  sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);

  // Copies lie above the numbers that are about to be replaced.
  const int end = Command::first_descriptor + static_cast<int>(given.size());
  for (int& descriptor : given) descriptor = ::fcntl(descriptor, F_DUPFD_CLOEXEC, end);
  output = ::fcntl(output, F_DUPFD_CLOEXEC, end);
  ::dup2(::open("/dev/null", O_RDONLY), STDIN_FILENO);
  ::dup2(output, STDOUT_FILENO);
  ::dup2(output, STDERR_FILENO);
  for (int number = Command::first_descriptor; const int descriptor : given)
    ::dup2(descriptor, number++);
  close_from(end);
  if (command.memory) {
    // It fails only where a lower limit is in force already.
    const rlimit limit{*command.memory, *command.memory};
    ::setrlimit(RLIMIT_DATA, &limit);
  }

  if (::chdir(command.folder.c_str()) == 0) {
    ::execve(program.c_str(), arguments.data(), environment.data());
  }
  ::_exit(127);
}

// Ends with the output, or once stopped if something that the child left behind keeps it open.
void copy_output(int output, const Process::OutputSink& sink, const std::stop_token& stop) {
  std::array<char, 16384> buffer{};
  int reads_left_once_stopped = 64;
  while (reads_left_once_stopped > 0) {
    const bool stopped = stop.stop_requested();
    if (stopped) --reads_left_once_stopped;
    pollfd readable{.fd = output, .events = POLLIN};
    if (::poll(&readable, 1, stopped ? 0 : 200) <= 0) continue;
    const ssize_t count = ::read(output, buffer.data(), buffer.size());
    if (count <= 0) return;
    sink({buffer.data(), static_cast<std::size_t>(count)});
  }
}

void wait_until_stopped(const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait(lock, stop, [] { return false; });
}

// Leaves the child unreaped, so that its id cannot go to another process.
bool has_exited(pid_t pid) {
  siginfo_t info{};
  return ::waitid(P_PID, static_cast<id_t>(pid), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         info.si_pid != 0;
}

}  // namespace

Process::Process(const Command& command, OutputSink sink) {
  const std::string program = find_program(command.arguments.at(0));
  std::array<int, 2> ends{};
  if (::pipe(ends.data()) != 0) {
    throw Error(fmt::format("cannot run {}: {}", program, last_system_error()));
  }
  Descriptor output = private_descriptor(ends[0]);
  const Descriptor childs_output = private_descriptor(ends[1]);

  // Linux kills the child when the *thread* that forked it ends, so that thread lives as long.
  std::promise<pid_t> spawned;
  std::future<pid_t> pid = spawned.get_future();
  parent_ = std::jthread([&, spawned = std::move(spawned), output = std::move(output),
                          sink = std::move(sink)](const std::stop_token& stop) mutable {
    const pid_t child = spawn(program, command, childs_output.get());
    spawned.set_value(child > 0 ? child : -errno);
    copy_output(output.get(), sink, stop);
    wait_until_stopped(stop);
  });
  pid_ = pid.get();
  if (pid_ < 0) {
    errno = -pid_;
    throw Error(fmt::format("cannot run {}: {}", program, last_system_error()));
  }
}

int Process::end(std::chrono::milliseconds grace) {
  if (status_) return *status_;
  const auto deadline = std::chrono::steady_clock::now() + grace;
  while (!has_exited(pid_) && std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  ::kill(pid_, SIGKILL);  // it may not have made its group yet
  ::kill(-pid_, SIGKILL);
  int status = 0;
  while (::waitpid(pid_, &status, 0) < 0 && errno == EINTR) {
  }
  parent_.request_stop();
  parent_.join();
  status_ = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
  return *status_;
}

ProcessResult run_process(const Command& command, std::chrono::milliseconds timeout) {
  constexpr std::size_t max_output = std::size_t{1} << 20;
  ProcessResult result;
  Process process(command, [&result](std::string_view text) {
    result.output += text.substr(0, max_output - result.output.size());
  });
  result.status = process.end(timeout);
  return result;
}

}  // namespace capuchin
