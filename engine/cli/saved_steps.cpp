#include "cli/saved_steps.h"

#include <fmt/core.h>

#include <algorithm>

#include "device/layers/assertion_watch.h"
#include "internet/stub_table.h"
#include "model/events/porting.h"

namespace capuchin {
namespace {

void provide_for(const SavedFinding& saved, Config& config) {
  const Provisions& needed = saved.sequence.device.provisions;
  for (const std::string& name : needed.secrets) {
    config.secrets[name] = environment_variable(name);
    if (config.secrets[name].empty())
      throw BadInput(fmt::format("the steps need the secret {} in the environment", name));
  }
  for (const std::string& file : needed.files) {
    if (std::ranges::count(config.files, file, &PlacedFile::target) == 0)
      throw BadInput(
          fmt::format("the steps need {} on the phone; give the --config that put it there", file));
  }
  if (saved.kind == FindingKind::assertion &&
      std::ranges::count(config.rules.assertions, saved.message, claim_of) == 0)
    throw BadInput(fmt::format("give the --config which asserts that {}", saved.message));
}

}  // namespace

SavedFinding read_steps_for(LoadedApp& app, const std::filesystem::path& file,
                            const AppOptions& options) {
  const bool allow_network = options.allow_network;
  const bool on_phone = !options.phones.serials.empty();
  const Apk& apk = app.apk;
  SavedFinding saved = read_finding(file);
  const std::string_view what = saved.id.empty() ? "sequence" : "finding";
  if (!saved.app.package.empty() && saved.app.package != apk.manifest.package) {
    throw BadInput(fmt::format("the {} is of {}, but {} is {}", what, saved.app.package,
                               apk.path.string(), apk.manifest.package));
  }
  const int level = saved.sequence.device.api_level;
  if (!on_phone && !saved.app.on_phone && !is_embedded_api_level(level)) {
    throw Error(fmt::format("the {} needs API level {}, and this runtime has {} to {}", what, level,
                            oldest_api_level, newest_api_level));
  }
  const std::string& component = saved.sequence.entry.component;
  if (!component.empty() &&
      std::ranges::count(apk.manifest.components, component, &Component::name) == 0) {
    throw Error(fmt::format("the app could not be started: this build has no {}", component));
  }
  // A file must not open the network to an app by itself.
  if (saved.sequence.device.network && !allow_network && !on_phone) {
    throw BadInput(fmt::format(
        "the {} was made with the network on; add --allow-network or --allow-host to replay it",
        what));
  }
  if (saved.app.on_phone && !on_phone) {
    move_steps(saved, {.api_level = usual_api_level(apk.manifest.min_sdk, level),
                       .network = allow_network});
  }
  if (saved.id.empty()) {
    saved.sequence.device.network = allow_network;
    saved.sequence.device.provisions.simulated_internet |= app.has_answers();
  }
  const bool needs_servers = saved.sequence.has_fault() || !saved.sequence.answers.empty();
  if (on_phone && needs_servers &&
      (saved.sequence.has_fault() || saved.reliance != Reliance::independent))
    throw BadInput("the finding needs its answers, and those cannot be given on a --device");
  if (saved.sequence.device.provisions.simulated_internet && !on_phone && !app.may_simulate)
    throw BadInput(fmt::format("the {} needs the simulated internet, so it does not go with {}",
                               what, options.offline ? "--offline" : "--allow-network"));
  // A device must know as it boots that it is to simulate this machine's own name.
  for (const Stub& stub : saved.sequence.answers.stubs()) {
    if (!stub.times && !loopback_hosts_in({stub}).empty()) app.config.add(stub);
  }
  provide_for(saved, app.config);
  return saved;
}

void move_steps(SavedFinding& saved, const DeviceSettings& phone) {
  saved.sequence = ported(std::move(saved.sequence), phone);
  saved.screens.clear();
}

void complete(Sequence& sequence, const AppUnderTest& under_test) {
  if (sequence.entry.component.empty()) sequence.entry = under_test.entries.front();
}

}  // namespace capuchin
