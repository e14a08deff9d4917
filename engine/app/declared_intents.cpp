#include "app/declared_intents.h"

#include <algorithm>
#include <array>
#include <optional>

#include "model/code/app_code.h"

namespace capuchin {
namespace {

constexpr std::string_view standard_prefix = "android.intent.action.";

// Besides viewing, editing and sending. The others have extras that only their own senders know.
constexpr auto known_actions = std::to_array<std::string_view>(
    {"SEARCH", "WEB_SEARCH", "MEDIA_SEARCH", "PROCESS_TEXT", "GET_CONTENT", "PICK",
     "CREATE_SHORTCUT", "APPLICATION_PREFERENCES", "MANAGE_NETWORK_USAGE"});

// Those for which the phone has a sample file.
constexpr auto sample_types = std::to_array<std::string_view>(
    {"text/plain", "image/jpeg", "image/png", "audio/mpeg", "video/mp4"});

std::string first_of(const IntentFilter& filter, std::string IntentData::* field) {
  const auto found = std::ranges::find_if(
      filter.data, [&](const IntentData& data) { return !(data.*field).empty(); });
  return found == filter.data.end() ? "" : (*found).*field;
}

bool accepts(std::string_view pattern, std::string_view type) {
  if (!pattern.ends_with("/*")) return pattern == type;
  return pattern == "*/*" || type.starts_with(pattern.substr(0, pattern.size() - 1));
}

std::optional<std::string> sample_type_for(const IntentFilter& filter) {
  for (const std::string_view type : sample_types) {
    const auto fits = [&](const IntentData& data) { return accepts(data.mime_type, type); };
    if (std::ranges::any_of(filter.data, fits)) return std::string(type);
  }
  return std::nullopt;
}

bool has_patterns(const IntentFilter& filter) {
  return std::ranges::any_of(filter.data, [](const IntentData& data) {
    return !(data.path_pattern + data.path_advanced_pattern + data.path_suffix + data.ssp +
             data.ssp_prefix + data.ssp_pattern)
                .empty();
  });
}

std::optional<std::string> link_for(const IntentFilter& filter) {
  const std::string scheme = first_of(filter, &IntentData::scheme);
  std::string host = first_of(filter, &IntentData::host);
  if (scheme == "file" || scheme == "content" || host.empty()) return std::nullopt;
  if (host.starts_with('*')) host.replace(0, 1, "www");
  if (const std::string port = first_of(filter, &IntentData::port); !port.empty())
    host += ":" + port;
  std::string path = first_of(filter, &IntentData::path);
  if (path.empty()) path = first_of(filter, &IntentData::path_prefix);
  if (path.empty() && has_patterns(filter)) return std::nullopt;
  return scheme + "://" + host + (path.starts_with('/') ? "" : "/") + path;
}

// Without its action and component.
std::optional<Intent> intent_for(const IntentFilter& filter) {
  Intent intent;
  const bool has_scheme = !first_of(filter, &IntentData::scheme).empty();
  if (!first_of(filter, &IntentData::mime_type).empty()) {
    const std::optional<std::string> type = sample_type_for(filter);
    const bool takes_content =
        !has_scheme || std::ranges::count(filter.data, "content", &IntentData::scheme) > 0;
    if (!type || !takes_content || has_patterns(filter)) return std::nullopt;
    intent.type = *type;
  } else if (has_scheme) {
    const std::optional<std::string> link = link_for(filter);
    if (!link) return std::nullopt;
    intent.data = *link;
  }
  return intent;
}

bool suits(std::string_view action, const Intent& intent) {
  if (!action.starts_with(standard_prefix)) return false;
  action.remove_prefix(standard_prefix.size());
  if (action.starts_with("SEND")) return action != "SENDTO" && !intent.type.empty();
  if (action == "VIEW" || action == "EDIT") return !intent.type.empty() || !intent.data.empty();
  return std::ranges::count(known_actions, action) > 0;
}

}  // namespace

std::vector<Intent> declared_intents(const Manifest& manifest) {
  std::vector<Intent> intents;
  for (const Component& component : manifest.components) {
    if (!component.is_screen() || !component.enabled || !component.exported ||
        !component.permission.empty() || is_library_class(component.name)) {
      continue;
    }
    for (const IntentFilter& filter : component.filters) {
      std::optional<Intent> intent = intent_for(filter);
      for (const std::string& action : filter.actions) {
        if (!intent || !suits(action, *intent)) continue;
        intent->action = action;
        intent->component = component.name;
        if (std::ranges::count(intents, *intent) == 0) intents.push_back(*intent);
      }
    }
  }
  return intents;
}

}  // namespace capuchin
