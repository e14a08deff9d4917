#include "device/embedded/worker.h"

#include <fmt/core.h>

#include <sstream>

#include "device/embedded/sandbox.h"

namespace capuchin {
namespace {

namespace fs = std::filesystem;

// Three times the size at which a worker is replaced. Stacks count whole, used or not.
constexpr std::uint64_t memory_limit = std::uint64_t{4} << 30;

// Fixed names keep the user's paths from the app, and make runs alike wherever the files lie.
wire::BootPaths paths_in_sandbox(const wire::BootPaths& host) {
  wire::BootPaths inside{.apk = "/app/base.apk",
                         .classes = "/app/classes.jar",
                         .coverage = host.coverage,
                         .root = "/"};
  while (inside.splits.size() < host.splits.size())
    inside.splits.push_back(fmt::format("/app/split_{}.apk", inside.splits.size() + 1));
  for (const auto& [source, target] : host.files)
    inside.files.emplace_back(fmt::format("/app/files/{}", inside.files.size()), target);
  return inside;
}

std::vector<Mount> mounts(const fs::path& runtime, const wire::BootPaths& host) {
  std::vector<Mount> shown;
  std::istringstream lines(read_file(runtime / "mounts"));
  for (std::string path; std::getline(lines, path);) {
    if (!path.empty()) shown.push_back({path, path});
  }
  const wire::BootPaths inside = paths_in_sandbox(host);
  shown.push_back({host.apk, inside.apk});
  shown.push_back({host.classes, inside.classes});
  for (std::size_t index = 0; index < host.splits.size(); ++index)
    shown.push_back({host.splits[index], inside.splits[index]});
  for (std::size_t index = 0; index < host.files.size(); ++index)
    shown.push_back({host.files[index].first, inside.files[index].first});
  return shown;
}

}  // namespace

Worker::Worker(const EmbeddedOptions& options, const Descriptor& coverage, WorkerLog& log,
               SimulatedInternet* internet)
    : options_(options), log_(log), internet_(internet) {
  const fs::path runtime = fs::canonical(options.runtime);
  wire::BootPaths paths{.apk = fs::absolute(options.apk),
                        .classes = fs::absolute(options.classes),
                        .coverage = path_of_descriptor(Command::first_descriptor + 1)};
  for (const fs::path& split : options.splits) paths.splits.push_back(fs::absolute(split));
  for (const auto& [source, target] : options.files)
    paths.files.emplace_back(fs::absolute(source), target);
  const Descriptor far_end = channel_.take_far_end();
  Command command{.arguments = {runtime / "java", "@" + (runtime / "worker.args").string()},
                  .environment = {"LC_ALL=C.UTF-8"},
                  .descriptors = {far_end.get(), coverage.get()},
                  .memory = memory_limit};
  Descriptor filter;
  if (options.sandbox) {
    Sandboxed inside = sandboxed(std::move(command), mounts(runtime, paths),
                                 options.settings.network ? Network::of_host : Network::none);
    command = std::move(inside.command);
    filter = std::move(inside.filter);
    paths = paths_in_sandbox(paths);
  } else {
    paths.root = fs::absolute(root_.emplace().path());
    command.folder = paths.root;
  }
  // Our copy of the far end is still open, so this succeeds even if the worker dies at once.
  channel_.send(
      wire::boot_request(paths, options.settings, options.barred_activities, options.allowed_hosts,
                         internet == nullptr ? nullptr : &internet->authority()),
      {options.boot_timeout, options.abandon});
  process_.emplace(command, [&log](std::string_view text) { log.append(text); });
}

wire::Answer Worker::ask(const std::string& request) {
  const bool booting = !booted_;
  std::string_view trouble = "the worker could not boot: it";
  try {
    const Limits met_at_boot = booting ? receive(options_.boot_timeout).limits : Limits();
    booted_ = true;
    trouble = "the worker";
    channel_.send(request, {options_.event_timeout, options_.abandon});
    // The first launch loads most of the framework.
    wire::Answer answer = receive(booting ? options_.boot_timeout : options_.event_timeout);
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
  const auto deadline = std::chrono::steady_clock::now() + limit;
  Limits of_servers;
  std::optional<wire::Answer> answer;
  while ((answer = wire::read_answer(channel_.receive({limit, options_.abandon}))) &&
         answer->traffic) {
    if (internet_ == nullptr) throw ChannelBroken("sent garbage");
    if (std::chrono::steady_clock::now() > deadline)
      throw ChannelBroken("sent traffic without end");
    channel_.send(wire::delivery_request(internet_->receive(*answer->traffic, of_servers)),
                  {limit, options_.abandon});
  }
  if (!answer) throw ChannelBroken("sent garbage");
  if (!answer->failure.empty()) {
    throw ChannelBroken("failed: " + answer->failure.substr(0, answer->failure.find('\n')));
  }
  answer->limits.add(of_servers);
  answer->observation.met_limit |= !of_servers.counts().empty();
  return std::move(*answer);
}

}  // namespace capuchin
