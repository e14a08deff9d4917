#include "cli/saved_steps.h"

#include <fmt/core.h>

#include <algorithm>

#include "device/layers/assertion_watch.h"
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
    saved.sequence.device.provisions.simulated_internet |= !app.config.stubs.empty();
  }
  if (on_phone && !saved.stubs.empty())
    throw BadInput("the finding needs its answers, and those cannot be given on a --device");
  provide_for(saved, app.config);
  return saved;
}

void put_answers_first(const SavedFinding& saved, Config& config) {
  if (saved.stubs.empty()) return;
  const Secrets secrets(config.secrets);
  const std::vector<Stub> configured = std::exchange(config.stubs, {});
  for (Stub stub : saved.stubs) {
    for_each_text(stub, [&](std::string& text) { text = secrets.revealed(text); });
    config.add(std::move(stub));
  }
  // One that is given only so many times is among the finding's if it was given at all.
  for (const Stub& stub : configured) {
    if (!stub.times) config.add(stub);
  }
}

void move_steps(SavedFinding& saved, const DeviceSettings& phone) {
  saved.sequence = ported(std::move(saved.sequence), phone);
  saved.screens.clear();
}

void complete(Sequence& sequence, const AppUnderTest& under_test) {
  if (sequence.entry.component.empty()) sequence.entry = under_test.entries.front();
}

}  // namespace capuchin
