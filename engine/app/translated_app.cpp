#include "app/translated_app.h"

#include <fmt/core.h>

#include "app/measure.h"
#include "app/platform_of.h"
#include "app/runtime_folder.h"
#include "base/text.h"
#include "device/layers/learning.h"
#include "dex/files.h"
#include "hashing/code_parts.h"
#include "internet/invention/values.h"
#include "translate/platform_index.h"

namespace capuchin {
namespace {

translate::Translation translated(const Apk& apk, const Host& host) {
  require_runnable(apk, host, host.api_level);
  const translate::Request request{.dex_images = dex::images_of(apk),
                                   .platform_index = platform_index_of(apk, host.runtime),
                                   .redirects = host.runtime / "redirects.txt",
                                   .cache_folder = host.cache};
  try {
    return translate::translate_app(request);
  } catch (const BadInput& damage) {
    throw BadInput(fmt::format("{}: {}", apk.path.string(), damage.what()));
  }
}

std::vector<std::string> class_names(const translate::ProbeTable& probes) {
  std::vector<std::string> names;
  names.reserve(probes.class_count());
  for (std::uint32_t index = 0; index < probes.class_count(); ++index)
    names.emplace_back(probes.class_at(index).name);
  return names;
}

std::vector<std::string> date_patterns_in(const Apk& apk) {
  std::vector<std::string> patterns;
  for (const dex::DexFile& file : dex::read_files(dex::images_of(apk))) {
    for (std::uint32_t index = 0; index < file.string_count(); ++index) {
      if (is_date_pattern(file.string(index))) patterns.emplace_back(file.string(index));
    }
  }
  return patterns;
}

}  // namespace

TranslatedApp::TranslatedApp(const Apk& apk, const Host& host, const Config& config)
    : TranslatedApp(apk, host, config, translated(apk, host)) {}

TranslatedApp::TranslatedApp(const Apk& apk, const Host& host, const Config& config,
                             translate::Translation translation)
    : PreparedApp(apk, host, config, class_names(translation.probes)),
      translation_(std::move(translation)),
      device_options_{.runtime = host.runtime,
                      .apk = apk.files.front(),
                      .splits = {apk.files.begin() + 1, apk.files.end()},
                      .classes = translation_.jar,
                      .probe_count = translation_.probes.probe_count(),
                      .files = config.files,
                      .barred_activities = barred_activities(config.rules, apk.manifest),
                      .secrets = secrets(),
                      .sandbox = host.sandbox,
                      .allowed_hosts = host.allowed_hosts},
      sources_(std::make_shared<AnswerSources>(config.stubs, config.api, host.real_servers,
                                               [&apk] { return date_patterns_in(apk); })),
      model_(std::make_shared<SharedAnswerModel>()) {
  device_options_.blame = std::make_shared<blame::Blame>(
      dex::images_of(apk), platform_index_of(apk, host.runtime), translation_.probes);
  for (const std::string& failure : translation_.failures)
    add_limit(LimitKind::not_translated, failure);
}

std::unique_ptr<Emulator> TranslatedApp::make_emulator(const DeviceSettings& phone,
                                                       const std::filesystem::path& log,
                                                       std::function<bool()> abandon) const {
  EmbeddedOptions options = device_options_;
  options.settings = phone;
  options.abandon = std::move(abandon);
  return make_embedded_device(std::move(options), log);
}

std::unique_ptr<Device> TranslatedApp::make_bare_device(const DeviceSettings& phone,
                                                        const std::filesystem::path& log,
                                                        std::function<bool()> abandon,
                                                        DeviceRole role) const {
  if (!phone.provisions.simulated_internet) return make_emulator(phone, log, std::move(abandon));
  EmbeddedOptions options = device_options_;
  options.settings = phone;
  options.abandon = std::move(abandon);
  // Without the network, the worker leads the named hosts to the engine.
  if (!phone.network)
    std::ranges::copy(loopback_hosts_in(sources_->stubs),
                      std::back_inserter(options.allowed_hosts));
  options.internet = std::make_shared<SimulatedInternet>(sources_);
  // Exploring must not depend on how fast a device beside it confirms.
  return with_learning(make_embedded_device(options, log), options.internet, model_,
                       !role.confirms);
}

void TranslatedApp::begin_hashing() {
  parts_ = std::async(std::launch::async, [this] {
    const translate::PlatformIndex platform(platform_index_of(apk(), host().runtime));
    return hashing::parts_of(apk(), platform, mapping());
  });
}

bool TranslatedApp::is_unchanged(ByteView probes, const BuildHashes& earlier) const {
  const translate::ProbeTable& table = translation_.probes;
  std::vector<hashing::PartGraph::Key> run;
  for (std::uint32_t index = 0; index < table.method_count(); ++index) {
    const translate::ProbedMethod method = table.method_at(index);
    if (probes[method.probes.begin] == 0) continue;
    // The translator has moved the app's own classes out of java.*.
    const auto moved = [](std::string_view name) { return replaced(name, "java$", "java"); };
    run.push_back(hashing::key_of_method(moved(table.class_at(method.class_index).name),
                                         method.name, moved(method.descriptor)));
  }
  try {
    return !run.empty() && parts_.get().is_unchanged(run, earlier);
  } catch (const Error&) {
    return false;  // hashes() passes it on, for the report
  }
}

void TranslatedApp::measure(const ProbeHits& hits, Coverage& coverage) const {
  measure_code(translation_.probes, hits, under_test().code, mapping(), coverage);
}

}  // namespace capuchin
