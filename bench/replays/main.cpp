// capuchin-replays APK CACHE FIRST_RUNTIME SECOND_RUNTIME COUNT LENGTH
//
// Explores in a worker of the first runtime until COUNT sequences have reached LENGTH events, and
// replays those, and the ones that a crash cut short, in a worker of the second. It goes through
// them backwards, so each meets another past. Prints, as JSON, where each first differed.

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "app/translated_app.h"
#include "base/file.h"
#include "base/stopwatch.h"
#include "device/layers/device_layer.h"
#include "execute/replay.h"
#include "oracles/signature.h"
#include "strategies/registry.h"

namespace capuchin {
namespace {

using Json = nlohmann::json;

// Keeps all that a device has shown since its last install, and how long the installs took.
class Recorder : public DeviceLayer {
 public:
  Recorder(const TranslatedApp& app, const std::filesystem::path& log)
      : DeviceLayer(app.make_device({}, log)) {}

  Observation install(const Sequence& start) override {
    const Stopwatch time;
    seen = {DeviceLayer::install(start)};
    install_seconds.push_back(time.seconds());
    return seen.back();
  }
  Observation perform(const Event& event) override {
    return seen.emplace_back(DeviceLayer::perform(event));
  }

  std::vector<Observation> seen;
  std::vector<double> install_seconds;
};

struct Recording {
  Sequence sequence;
  std::vector<Observation> seen;
};

std::vector<std::string> lines_of(const Observation& seen, const AppCode& code) {
  std::vector<std::string> lines{seen.screen.activity};
  if (seen.crash)
    lines.push_back("crash " + signature_of({.chain = seen.crash->chain}, code, "").id);
  for (const Window& window : seen.screen.windows) {
    for (const Node& node : window.nodes) {
      lines.push_back(fmt::format("{} #{} {:?} {} at {},{} to {},{}", node.class_name, node.id,
                                  node.text, node.flags, node.bounds.left, node.bounds.top,
                                  node.bounds.right, node.bounds.bottom));
    }
  }
  lines.push_back(fmt::format("content {:x}", content_of(seen.screen)));
  return lines;
}

// Empty if the two are alike.
std::string difference(const Recording& first, const std::vector<Observation>& second,
                       const AppCode& code) {
  for (std::size_t step = 0; step < first.seen.size(); ++step) {
    if (step == second.size()) return fmt::format("step {} was not taken", step);
    const std::vector<std::string> was = lines_of(first.seen[step], code);
    const std::vector<std::string> is = lines_of(second[step], code);
    const auto [old_line, new_line] = std::ranges::mismatch(was, is);
    if (old_line != was.end()) {
      return fmt::format("after step {} in {}: {}, then {}", step, was.front(), *old_line,
                         *new_line);
    }
  }
  return {};
}

std::vector<Recording> record(Recorder& device, const AppUnderTest& under_test, std::size_t count,
                              std::size_t length) {
  SharedState shared(under_test.intents);
  const Analysis analysis;
  const std::unique_ptr<Strategy> strategy = guided_plugin().make({shared, analysis});
  Random random(1);
  Discoveries discoveries;
  std::vector<Recording> recordings;
  // An app that crashes all the time must not keep this going.
  for (std::size_t whole = 0; whole < count && recordings.size() < 4 * count;) {
    Budget budget(length + 1);
    Episode episode({0, device, under_test.code, budget, discoveries},
                    {.entry = under_test.entries.front(), .seed = 1}, "guided");
    while (episode.running()) strategy->explore(episode, random);
    Sequence sequence = episode.trace().sequence;
    sequence.events.resize(device.seen.size() - 1);  // without one that the budget refused
    whole += sequence.events.size() == length ? 1 : 0;
    recordings.push_back({std::move(sequence), device.seen});
  }
  return recordings;
}

Json compare(const std::vector<std::string>& arguments) {
  const Apk apk = read_apk(arguments.at(0));
  const TranslatedApp first_app(apk, {.runtime = arguments.at(2), .cache = arguments.at(1)});
  const TranslatedApp second_app(apk, {.runtime = arguments.at(3), .cache = arguments.at(1)});
  const AppCode& code = first_app.under_test().code;
  const TemporaryFolder logs;

  Recorder first(first_app, logs.path() / "first.log");
  std::vector<Recording> recordings = record(
      first, first_app.under_test(), std::stoul(arguments.at(4)), std::stoul(arguments.at(5)));
  std::ranges::reverse(recordings);

  Recorder second(second_app, logs.path() / "second.log");
  Json sequences = Json::array();
  for (const Recording& recording : recordings) {
    replay(recording.sequence, second, code, stop_at_a_miss);
    sequences.push_back({{"events", recording.sequence.events.size()},
                         {"difference", difference(recording, second.seen, code)}});
  }
  return {{"sequences", sequences},
          {"first_installs", first.install_seconds},
          {"second_installs", second.install_seconds}};
}

}  // namespace
}  // namespace capuchin

int main(int argc, char** argv) {
  try {
    const auto result = capuchin::compare({argv + 1, argv + argc});
    fmt::print("{}\n", result.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "capuchin-replays: {}\n", error.what());
    return 2;
  }
}
