#include "package/manifest.h"

#include <algorithm>
#include <array>
#include <iterator>

namespace capuchin {
namespace {

// Best first.
constexpr std::array<std::string_view, 4> launch_categories{
    "android.intent.category.LAUNCHER", "android.intent.category.INFO",
    "android.intent.category.LEANBACK_LAUNCHER", "android.intent.category.HOME"};

bool contains(const std::vector<std::string>& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

// A launcher's intent has no data, so a filter that asks for some does not match it.
bool matches_launch(const IntentFilter& filter, std::string_view category) {
  return contains(filter.actions, "android.intent.action.MAIN") &&
         contains(filter.categories, category) &&
         std::ranges::all_of(filter.data, [](const IntentData& data) {
           return data.scheme.empty() && data.mime_type.empty();
         });
}

bool is_launcher(const Component& component, std::string_view category) {
  return (component.kind == ComponentKind::activity || component.kind == ComponentKind::alias) &&
         component.enabled && component.exported &&
         std::ranges::any_of(component.filters, [category](const IntentFilter& filter) {
           return matches_launch(filter, category);
         });
}

}  // namespace

std::string_view element_name(ComponentKind kind) {
  switch (kind) {
    case ComponentKind::activity:
      return "activity";
    case ComponentKind::alias:
      return "activity-alias";
    case ComponentKind::service:
      return "service";
    case ComponentKind::receiver:
      return "receiver";
    case ComponentKind::provider:
      return "provider";
  }
  return {};
}

std::vector<Component> Manifest::launchers() const {
  std::vector<Component> found;
  for (const std::string_view category : launch_categories) {
    std::ranges::copy_if(components, std::back_inserter(found),
                         [category](const Component& each) { return is_launcher(each, category); });
    if (!found.empty()) break;
  }
  return found;
}

}  // namespace capuchin
