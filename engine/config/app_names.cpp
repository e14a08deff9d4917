#include "config/app_names.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "model/code/app_code.h"
#include "model/events/intent.h"

namespace capuchin {
namespace {

struct Link {
  std::string scheme;
  std::string host;
  std::string path;
};

bool takes_path(const IntentData& data, const std::string& path) {
  return (!data.path.empty() && data.path == path) ||
         (!data.path_prefix.empty() && path.starts_with(data.path_prefix)) ||
         (!data.path_suffix.empty() && path.ends_with(data.path_suffix)) ||
         (!data.path_pattern.empty() && Pattern::regex(data.path_pattern).matches(path)) ||
         (!data.path_advanced_pattern.empty() &&
          Pattern::regex(data.path_advanced_pattern).matches(path));
}

bool takes(const IntentFilter& filter, const Link& link) {
  const auto any = [&](const auto& holds) { return std::ranges::any_of(filter.data, holds); };
  const bool has_hosts = any([](const IntentData& data) { return !data.host.empty(); });
  const bool has_paths = any([](const IntentData& data) {
    return !(data.path + data.path_prefix + data.path_suffix + data.path_pattern +
             data.path_advanced_pattern)
                .empty();
  });
  return std::ranges::count(filter.actions, view_action) > 0 &&
         any([&](const IntentData& data) { return data.scheme == link.scheme; }) &&
         (!has_hosts || any([&](const IntentData& data) {
           return Pattern::glob(data.host).matches(link.host);
         })) &&
         (!has_hosts || !has_paths ||
          any([&](const IntentData& data) { return takes_path(data, link.path); }));
}

}  // namespace

ScreenPattern activity_named(const std::string& name, const Manifest& manifest,
                             std::string_view place) {
  ScreenPattern pattern{.activity = Pattern::glob(name)};
  std::vector<std::string> known;
  for (const Component& component : manifest.components) {
    if (component.kind != ComponentKind::activity) continue;
    if (pattern.names_activity(component.name)) return pattern;
    known.push_back(component.name);
    known.emplace_back(simple_name(component.name));
  }
  throw BadInput(
      fmt::format("{}: the app has no activity \"{}\"{}", place, name, suggestion(name, known)));
}

std::vector<std::string> permissions_named(const std::string& name, const Manifest& manifest,
                                           std::string_view place) {
  if (name == "all") return manifest.permissions;
  const Pattern pattern = Pattern::glob(name);
  std::vector<std::string> found;
  std::vector<std::string> known = manifest.permissions;
  for (const std::string& permission : manifest.permissions) {
    if (pattern.matches(permission) || pattern.matches(simple_name(permission)))
      found.push_back(permission);
    known.emplace_back(simple_name(permission));
  }
  if (!found.empty()) return found;
  throw BadInput(fmt::format("{}: the app asks for no permission \"{}\"{}", place, name,
                             suggestion(name, known)));
}

Event opening(const std::string& link, const Manifest& manifest, std::string_view place) {
  Link parts;
  RE2::PartialMatch(link, "^([^:/]+):(?://(?:[^/@]*@)?([^/:?#]*)(?::[0-9]+)?)?([^?#]*)",
                    &parts.scheme, &parts.host, &parts.path);
  for (const Component& component : manifest.components) {
    const auto fits = [&](const IntentFilter& filter) { return takes(filter, parts); };
    if (!parts.scheme.empty() && component.is_screen() && component.enabled && component.exported &&
        std::ranges::any_of(component.filters, fits))
      return {.kind = EventKind::intent,
              .intent = {.action = view_action, .component = component.name, .data = link}};
  }
  throw BadInput(fmt::format("{}: no activity of the app opens {}", place, link));
}

}  // namespace capuchin
