#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

namespace capuchin {

struct Command {
  std::vector<std::string> arguments;    // the first is the program: a path, or a name on $PATH
  std::vector<std::string> environment;  // NAME=VALUE; nothing is inherited
  std::string folder = "/";              // in which it starts
  std::vector<int> descriptors;          // become its own, from `first_descriptor` on
  std::optional<std::uint64_t> memory;   // the bytes that it may take, with its threads' stacks

  static constexpr int first_descriptor = 3;
};

// A child in a session of its own, so that a terminal's Ctrl-C does not reach it. It never
// outlives this object, nor this program, however that ends.
class Process {
 public:
  using OutputSink = std::function<void(std::string_view)>;

  // `sink` gets standard output and error, on another thread. Throws Error if there is no such
  // program.
  Process(const Command& command, OutputSink sink);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() { end(); }

  // Gives the child `grace` to exit, then kills it and its group. Returns its status as a shell
  // would: 128 + N for signal N. By then the sink has had all of the output.
  int end(std::chrono::milliseconds grace = {});

 private:
  pid_t pid_ = -1;
  std::optional<int> status_;
  std::jthread parent_;
};

struct ProcessResult {
  int status = 0;      // as from Process::end
  std::string output;  // the start of standard output and error
};

// Runs a program to its end, and kills it if that takes longer than `timeout`.
ProcessResult run_process(const Command& command, std::chrono::milliseconds timeout);

}  // namespace capuchin
