#include "campaign/translated_app.h"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/analysis.h"
#include "base/capacity.h"
#include "campaign/app_words.h"
#include "campaign/cached_analysis.h"
#include "campaign/measure.h"
#include "device/embedded/sandbox.h"
#include "device/layers/masking.h"
#include "device/layers/retracing.h"

namespace capuchin {
namespace {

void check_host(const Host& host) {
  if (const std::string problem = platform_problem(); !problem.empty()) throw Error(problem);
  if (host.runtime.empty()) {
    throw Error("CAPUCHIN_RUNTIME is not set; start Capuchin with the script ./capuchin");
  }
  for (const char* name : {"java", "worker.args", "mounts", "platform.index", "redirects.txt"}) {
    if (!std::filesystem::exists(host.runtime / name)) {
      throw Error(fmt::format("{} is missing; `capuchin doctor` says how to mend the set-up",
                              (host.runtime / name).string()));
    }
  }
  if (const auto problem = host.sandbox ? sandbox_problem() : std::nullopt) {
    throw Error(fmt::format(
        "the sandbox cannot work here ({}); --no-sandbox runs the app without it, with access to "
        "your files and network",
        *problem));
  }
}

translate::Translation translated(const Apk& apk, const Host& host) {
  refuse_native_toolkit(apk.manifest, apk.toolkit);
  check_host(host);
  translate::Request request{
      .platform_index = host.runtime / "platform.index",
      .redirects = host.runtime / "redirects.txt",
      .cache_folder = host.cache,
      .repeatable_statics = !std::filesystem::exists(host.runtime / "stock")};
  for (const DexImage& image : apk.dex) request.dex_images.emplace_back(image.bytes);
  try {
    return translate::translate_app(request);
  } catch (const BadInput& damage) {
    throw BadInput(fmt::format("{}: {}", apk.path.string(), damage.what()));
  }
}

std::vector<std::string> class_names(const translate::ProbeTable& probes, const Mapping* mapping) {
  std::vector<std::string> names;
  names.reserve(probes.class_count());
  for (std::uint32_t index = 0; index < probes.class_count(); ++index) {
    const std::string_view name = probes.class_at(index).name;
    names.emplace_back(mapping != nullptr ? mapping->original_class(name) : name);
  }
  return names;
}

// The mapping of another build would give wrong names, and R8 marks both with the same id.
std::unique_ptr<const Mapping> mapping_of(const Apk& apk) {
  if (apk.mapping.empty()) return nullptr;
  auto mapping = std::make_unique<const Mapping>(apk.mapping);
  constexpr std::string_view mark = R"("pg-map-id":")";
  const std::string_view dex = as_text(apk.dex.front().bytes);
  const std::size_t found = dex.find(mark);
  if (found == std::string_view::npos || mapping->id().empty()) return mapping;
  std::string_view id = dex.substr(found + mark.size());
  id = id.substr(0, id.find('"'));
  if (id.starts_with(mapping->id()) || mapping->id().starts_with(id)) return mapping;
  throw BadInput(fmt::format("{} is of another build: its id is {}, and the app's is {}",
                             apk.mapping.string(), mapping->id(), id));
}

std::vector<std::string> barred_activities(const Rules& rules, const Manifest& manifest) {
  std::vector<std::string> barred;
  for (const Component& component : manifest.components) {
    const auto bars = [&](const ScreenRule& rule) {
      return rule.screen.is_just_an_activity() && rule.screen.names_activity(component.name);
    };
    if (component.kind == ComponentKind::activity && std::ranges::any_of(rules.kept_screens, bars))
      barred.push_back(component.name);
  }
  return barred;
}

// An app's code may hold the user's password, and steps are written to the report.
CallbackMap without_secrets(CallbackMap map, const Secrets& secrets) {
  const auto is_secret = [&](const std::string& text) { return secrets.masked(text) != text; };
  for (Callback& callback : map.callbacks) {
    std::erase_if(callback.texts, is_secret);
    std::erase_if(callback.inputs, [&](const PathInput& input) {
      return std::ranges::any_of(input.values, is_secret, &Bindings::value_type::second);
    });
  }
  return map;
}

}  // namespace

TranslatedApp::TranslatedApp(const Apk& apk, const Host& host, const Config& config)
    : apk_(apk),
      host_(host),
      translation_(translated(apk, host)),
      mapping_(mapping_of(apk)),
      subject_(
          subject_of(apk.manifest, class_names(translation_.probes, mapping_.get()), config.app)),
      device_options_{.runtime = host.runtime,
                      .apk = apk.files.front(),
                      .splits = {apk.files.begin() + 1, apk.files.end()},
                      .classes = translation_.jar,
                      .probe_count = translation_.probes.probe_count(),
                      .files = config.files,
                      .barred_activities = barred_activities(config.rules, apk.manifest),
                      .secrets = Secrets(config.secrets),
                      .sandbox = host.sandbox} {
  for (const std::string& failure : translation_.failures)
    limits_.add("not translated: " + failure);
  for (const std::string& part : apk.left_out) limits_.add("not installed: " + part);
  subject_.words = [&apk, code = subject_.code, secrets = device_options_.secrets] {
    std::vector<std::string> words = app_words(apk, code);
    std::erase_if(words, [&](const std::string& word) { return secrets.masked(word) != word; });
    return words;
  };
}

std::unique_ptr<Device> TranslatedApp::make_device(const DeviceSettings& phone,
                                                   const std::filesystem::path& log,
                                                   std::function<bool()> abandon) const {
  EmbeddedOptions options = device_options_;
  options.settings = phone;
  options.abandon = std::move(abandon);
  std::unique_ptr<Device> device = make_embedded_device(std::move(options), log);
  if (mapping_) device = with_retracing(std::move(device), *mapping_);
  if (device_options_.secrets.empty()) return device;
  return with_masking(std::move(device), device_options_.secrets);
}

Analysis TranslatedApp::analyse(Analysis::Wanted wanted) {
  using Cancellation = std::function<bool()>;
  std::packaged_task intents([this](const Cancellation& is_cancelled) {
    return cached_intents(apk_, host_.cache, is_cancelled);
  });
  std::packaged_task callbacks([this](const Cancellation& is_cancelled) {
    return without_secrets(cached_callbacks(apk_, host_.runtime, host_.cache, is_cancelled),
                           device_options_.secrets);
  });
  Analysis started{analysis::declared_doors(apk_.manifest)};
  if (wanted.intents) started.intents = intents.get_future();
  if (wanted.callbacks) started.callbacks = callbacks.get_future();
  analyst_ = std::jthread([wanted, intents = std::move(intents),
                           callbacks = std::move(callbacks)](const std::stop_token& stop) mutable {
    const Cancellation is_cancelled = [&stop] { return stop.stop_requested(); };
    if (wanted.intents) intents(is_cancelled);
    if (wanted.callbacks) callbacks(is_cancelled);
  });
  return started;
}

void TranslatedApp::measure(const ProbeHits& hits, Coverage& coverage) const {
  measure_code(translation_.probes, hits, subject_.code, mapping_.get(), coverage);
}

}  // namespace capuchin
