#include "app/app_under_test.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <optional>

#include "app/declared_intents.h"
#include "base/error.h"
#include "base/text.h"
#include "ownership/ownership.h"

namespace capuchin {
namespace {

bool is_from_library(const Component& component) {
  return is_library_class(component.class_name());
}

// A debugging library may add a launcher of its own.
std::vector<Component> own_launchers(const Manifest& manifest) {
  std::vector<Component> launchers = manifest.launchers();
  if (!std::ranges::all_of(launchers, is_from_library)) std::erase_if(launchers, is_from_library);
  return launchers;
}

std::optional<Entry> entry_without_launcher(const Manifest& manifest) {
  const auto first = [&](const std::function<bool(const Component&)>& suits) -> const Component* {
    const auto found = std::ranges::find_if(manifest.components, [&](const Component& component) {
      return component.enabled && !is_from_library(component) && suits(component);
    });
    return found == manifest.components.end() ? nullptr : &*found;
  };
  const Component* chosen = first([](const Component& c) { return c.is_screen() && c.exported; });
  if (chosen == nullptr) {
    chosen = first([](const Component& c) {
      return c.kind == ComponentKind::service || c.kind == ComponentKind::receiver;
    });
  }
  if (chosen == nullptr) return std::nullopt;
  Entry entry{.component = chosen->name};
  if (chosen->kind == ComponentKind::service) entry.kind = EntryKind::service;
  if (chosen->kind == ComponentKind::receiver) entry.kind = EntryKind::receiver;
  entry.reach = chosen->exported && chosen->permission.empty() ? Reach::other_app : Reach::forced;
  return entry;
}

Entry entry_by(const std::string& activity, const Manifest& manifest) {
  if (std::ranges::count(manifest.launchers(), activity, &Component::name) > 0)
    return {.component = activity};
  const bool is_open = std::ranges::any_of(manifest.components, [&](const Component& component) {
    return component.name == activity && component.exported && component.permission.empty();
  });
  return {.component = activity, .reach = is_open ? Reach::other_app : Reach::forced};
}

AppCode chosen_code(const std::vector<std::string>& packages,
                    std::span<const std::string> classes) {
  for (const std::string& package : packages) {
    const AppCode code{.packages = {package}};
    if (std::ranges::any_of(classes, [&](const std::string& name) { return code.owns(name); }))
      continue;
    std::vector<std::string> known;
    for (const std::string& name : classes) known.emplace_back(package_of(name));
    throw BadInput(fmt::format("the app has no code in the package {}{}", package,
                               suggestion(package, known)));
  }
  return {.packages = packages};
}

}  // namespace

void refuse_native_toolkit(const Manifest& manifest, std::string_view toolkit) {
  if (toolkit.empty()) return;
  AppCode code{.packages = {manifest.package}};
  for (const Component& launcher : manifest.launchers()) {
    const std::string& name = launcher.class_name();
    code.packages.push_back(name.substr(0, name.rfind('.')));
  }
  // The toolkit's host, and perhaps a splash screen.
  constexpr std::ptrdiff_t hosting_activities = 2;
  const auto own = std::ranges::count_if(manifest.components, [&](const Component& component) {
    return component.kind == ComponentKind::activity && code.owns(component.name);
  });
  if (own > hosting_activities) return;
  throw Error(fmt::format(
      "this is a {} app, whose screens are made by native code that cannot run here", toolkit));
}

void refuse_newer_android(const Manifest& manifest, int api_level) {
  if (manifest.min_sdk <= api_level) return;
  throw Error(fmt::format("the app needs API level {}, and this phone has {}", manifest.min_sdk,
                          api_level));
}

AppUnderTest app_under_test(const Manifest& manifest, std::span<const std::string> classes,
                            const AppChoices& chosen, const CodeRefinement& refine) {
  AppUnderTest under_test;
  AppNames names = ownership::names_in(manifest);
  for (const Component& launcher : own_launchers(manifest))
    under_test.entries.push_back({.component = launcher.name});
  if (!chosen.launcher.empty()) under_test.entries = {entry_by(chosen.launcher, manifest)};
  if (under_test.entries.empty()) {
    const std::optional<Entry> entry = entry_without_launcher(manifest);
    if (!entry) throw Error("the app has no exported activity, service or receiver to start");
    under_test.entries.push_back(*entry);
    names.main.push_back(entry->component);
  }
  under_test.code = chosen.packages.empty() ? find_app_code(names, classes)
                                            : chosen_code(chosen.packages, classes);
  if (chosen.packages.empty() && refine) under_test.code = refine(under_test.code);
  for (const Component& component : manifest.components) {
    if (component.enabled && component.is_screen() &&
        under_test.code.owns(component.class_name())) {
      under_test.activities.insert(component.class_name());
    }
  }
  under_test.intents = declared_intents(manifest);
  return under_test;
}

}  // namespace capuchin
