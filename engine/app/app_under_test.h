#pragma once

#include <functional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "config/config.h"
#include "model/code/app_code.h"
#include "model/events/sequence.h"
#include "package/manifest.h"
#include "search/input/values.h"

namespace capuchin {

// What a campaign must know of the app.
struct AppUnderTest {
  AppCode code;
  std::vector<Entry> entries;        // the best first; never empty
  std::set<std::string> activities;  // the app's own that are enabled
  std::vector<Intent> intents;       // that other apps are invited to send
  AppWords words;
  std::uint32_t splash_millis = 0;  // of a long splash screen, which each episode waits out
};

// Improves on what the names of classes say of the app's own code.
using CodeRefinement = std::function<AppCode(const AppCode&)>;

// `classes` are the names of all in the APK. Throws Error if the app cannot run here.
AppUnderTest app_under_test(const Manifest& manifest, std::span<const std::string> classes,
                            const AppChoices& chosen = {}, const CodeRefinement& refine = {});

// Throws Error if a phone of that level is too old for the app.
void refuse_newer_android(const Manifest& manifest, int api_level);

// Throws Error if the app's screens are drawn by a toolkit in native code. An app that only embeds
// one, beside screens of its own, can be tested.
void refuse_native_toolkit(const Manifest& manifest, std::string_view toolkit);

}  // namespace capuchin
