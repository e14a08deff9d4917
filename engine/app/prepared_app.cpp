#include "app/prepared_app.h"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/analysis.h"
#include "app/app_words.h"
#include "app/cached_analysis.h"
#include "device/layers/masking.h"
#include "device/layers/retracing.h"
#include "ownership/ownership.h"

namespace capuchin {
namespace {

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

PreparedApp::PreparedApp(const Apk& apk, Host host, const Config& config,
                         std::vector<std::string> classes)
    : apk_(apk),
      host_(std::move(host)),
      secrets_(config.secrets),
      mapping_(mapping_of(apk)),
      frames_(apk, mapping_.get()) {
  if (mapping_) {
    for (std::string& name : classes) name = std::string(mapping_->original_class(name));
  }
  under_test_ = app_under_test(apk.manifest, classes, config.app, [&](const AppCode& by_names) {
    return ownership::own_code(
        apk, by_names, classes, mapping_ != nullptr,
        [&](const auto& packages) { return cached_own_methods(apk, packages, host_.cache); });
  });
  for (const std::string& part : apk.left_out) limits_.add(LimitKind::not_installed, part);
  under_test_.words = [&apk, code = under_test_.code, secrets = secrets_] {
    std::vector<std::string> words = app_words(apk, code);
    std::erase_if(words, [&](const std::string& word) { return secrets.masked(word) != word; });
    return words;
  };
}

std::unique_ptr<Device> PreparedApp::make_device(const DeviceSettings& phone,
                                                 const std::filesystem::path& log,
                                                 std::function<bool()> abandon,
                                                 DeviceRole role) const {
  std::unique_ptr<Device> device = make_bare_device(phone, log, std::move(abandon), role);
  device = with_retracing(std::move(device), mapping(),
                          [this](Crash crash) { return frames_.in_source(std::move(crash)); });
  if (secrets_.empty()) return device;
  return with_masking(std::move(device), secrets_);
}

Analysis PreparedApp::analyse(Analysis::Wanted wanted) {
  using Cancellation = std::function<bool()>;
  std::packaged_task intents([this](const Cancellation& is_cancelled) {
    return cached_intents(apk_, host_.cache, is_cancelled);
  });
  std::packaged_task callbacks([this](const Cancellation& is_cancelled) {
    return without_secrets(cached_callbacks(apk_, host_.runtime, host_.cache, is_cancelled),
                           secrets_);
  });
  Analysis started{analysis::declared_entry_points(apk_.manifest)};
  if (wanted.intents) started.intents = intents.get_future();
  if (wanted.callbacks) started.callbacks = callbacks.get_future();
  started.begin = [this] {
    std::call_once(analysis_wanted_, [this] { analysis_gate_.release(); });
  };
  analyst_ = std::jthread([this, wanted, intents = std::move(intents),
                           callbacks = std::move(callbacks)](const std::stop_token& stop) mutable {
    const std::stop_callback wake(stop, [this] { analysis_gate_.release(); });
    analysis_gate_.acquire();
    if (stop.stop_requested()) return;
    const Cancellation is_cancelled = [&stop] { return stop.stop_requested(); };
    if (wanted.intents) intents(is_cancelled);
    if (wanted.callbacks) callbacks(is_cancelled);
  });
  return started;
}

}  // namespace capuchin
