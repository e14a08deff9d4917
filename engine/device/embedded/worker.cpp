#include "device/embedded/worker.h"

#include <fmt/core.h>

#include <sstream>

#include "device/embedded/sandbox.h"

namespace capuchin {
namespace {

namespace fs = std::filesystem;

// Fixed names keep the user's paths from the app, and make runs alike wherever the files lie.
wire::BootPaths paths_in_sandbox() {
  return {.apk = "/app/base.apk",
          .classes = "/app/classes.jar",
          .coverage = "/app/coverage",
          .root = "/"};
}

std::vector<Mount> mounts(const fs::path& runtime, const wire::BootPaths& host) {
  std::vector<Mount> shown;
  std::istringstream lines(read_file(runtime / "mounts"));
  for (std::string path; std::getline(lines, path);) {
    if (!path.empty()) shown.push_back({path, path});
  }
  const wire::BootPaths inside = paths_in_sandbox();
  shown.push_back({host.apk, inside.apk});
  shown.push_back({host.classes, inside.classes});
  shown.push_back({host.coverage, inside.coverage, true});
  return shown;
}

}  // namespace

Worker::Worker(const EmbeddedOptions& options, const fs::path& coverage, WorkerLog& log)
    : options_(options), log_(log) {
  const fs::path runtime = fs::canonical(options.runtime);
  wire::BootPaths paths{.apk = fs::absolute(options.apk),
                        .classes = fs::absolute(options.classes),
                        .coverage = fs::absolute(coverage)};
  const Descriptor far_end = channel_.take_far_end();
  Command command{.arguments = {runtime / "java", "@" + (runtime / "worker.args").string()},
                  .environment = {"LC_ALL=C.UTF-8"},
                  .channel = far_end.get()};
  if (options.sandbox) {
    command.arguments = sandboxed(command.arguments, mounts(runtime, paths),
                                  options.settings.network ? Network::of_host : Network::none);
    paths = paths_in_sandbox();
  } else {
    paths.root = fs::absolute(root_.emplace().path());
    command.folder = paths.root;
  }
  // Our copy of the far end is still open, so this succeeds even if the worker dies at once.
  channel_.send(wire::boot_request(paths, options.settings), {.limit = options.boot_patience});
  process_.emplace(command, [&log](std::string_view text) { log.append(text); });
}

wire::Answer Worker::ask(const std::string& request) {
  const bool booting = !booted_;
  std::string_view trouble = "the worker could not boot: it";
  try {
    const Limits met_at_boot = booting ? receive(options_.boot_patience).limits : Limits();
    booted_ = true;
    trouble = "the worker";
    channel_.send(request, {options_.event_patience, options_.abandon});
    // The first launch loads most of the framework.
    wire::Answer answer = receive(booting ? options_.boot_patience : options_.event_patience);
    answer.limits.add(met_at_boot);
    return answer;
  } catch (const ChannelClosed&) {
    const int status = process_->end(std::chrono::seconds(1));
    const std::string last_words = booted_ ? "" : log_.last_words();
    throw DeviceLost(fmt::format("{} died with status {}{}{}", trouble, status,
                                 last_words.empty() ? "" : ": ", last_words));
  } catch (const ChannelBroken& broken) {
    throw DeviceLost(fmt::format("{} {}", trouble, broken.what()));
  }
}

wire::Answer Worker::receive(std::chrono::milliseconds limit) {
  std::optional<wire::Answer> answer =
      wire::read_answer(channel_.receive({limit, options_.abandon}));
  if (!answer) throw ChannelBroken("sent garbage");
  if (!answer->failure.empty()) {
    throw ChannelBroken("failed: " + answer->failure.substr(0, answer->failure.find('\n')));
  }
  return std::move(*answer);
}

}  // namespace capuchin
