#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "base/file.h"
#include "base/process.h"
#include "device/embedded/embedded_device.h"
#include "device/embedded/worker_log.h"
#include "device/wire/channel.h"
#include "device/wire/wire.h"

namespace capuchin {

// One worker process, from its start to its end. Its arguments must outlive it.
class Worker {
 public:
  // `internet` is null if there is none.
  Worker(const EmbeddedOptions& options, const Descriptor& coverage, WorkerLog& log,
         SimulatedInternet* internet);

  // Throws DeviceLost or Abandoned, after which the worker is of no further use.
  wire::Answer ask(const std::string& request);

 private:
  wire::Answer receive(std::chrono::milliseconds limit);

  const EmbeddedOptions& options_;
  WorkerLog& log_;
  SimulatedInternet* internet_;
  std::optional<TemporaryFolder> root_;  // stands in for the sandbox's folders
  Channel channel_;
  std::optional<Process> process_;
  bool booted_ = false;
};

}  // namespace capuchin
