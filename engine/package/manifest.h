#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace capuchin {

// One <data> element. Android pools the values of all such elements of a filter.
struct IntentData {
  std::string scheme;
  std::string host;
  std::string port;
  std::string path;
  std::string path_prefix;
  std::string path_suffix;
  std::string path_pattern;
  std::string path_advanced_pattern;
  std::string ssp;
  std::string ssp_prefix;
  std::string ssp_pattern;
  std::string mime_type;

  bool operator==(const IntentData&) const = default;
};

struct IntentFilter {
  std::vector<std::string> actions;
  std::vector<std::string> categories;
  std::vector<IntentData> data;
  int priority = 0;

  bool operator==(const IntentFilter&) const = default;
};

enum class ComponentKind : std::uint8_t { activity, alias, service, receiver, provider };

// The name of the manifest's element, such as "activity-alias".
std::string_view element_name(ComponentKind kind);

struct Component {
  ComponentKind kind = ComponentKind::activity;
  std::string name;    // in full: "org.example.Main"
  std::string target;  // of an alias: the activity that it opens
  // As installed. False too when the whole application is disabled.
  bool enabled = true;
  bool exported = false;   // with Android's defaults applied
  std::string permission;  // that a caller needs: its own, else the one that it inherits
  std::vector<IntentFilter> filters;

  // Of a provider:
  std::vector<std::string> authorities;
  std::string read_permission;
  std::string write_permission;

  bool is_screen() const { return kind == ComponentKind::activity || kind == ComponentKind::alias; }
  const std::string& class_name() const { return kind == ComponentKind::alias ? target : name; }
  bool operator==(const Component&) const = default;
};

// AndroidManifest.xml as Android understands it, with references to resources resolved.
// The strings are valid UTF-8, but they are the app's: they may hold control characters.
struct Manifest {
  std::string package;
  std::int64_t version_code = 0;
  std::string version_name;
  int min_sdk = 1;
  int target_sdk = 1;
  std::string split;          // empty in a base APK
  bool needs_splits = false;  // Android does not install this base APK alone
  std::vector<std::string> required_split_types;
  std::vector<std::string> split_types;  // that this APK provides
  std::vector<std::string> used_splits;  // by name
  std::string application_class;         // empty for android.app.Application
  std::string label;
  bool debuggable = false;
  bool has_code = true;
  std::vector<std::string> permissions;  // that the app asks for at this API level
  std::vector<Component> components;     // in the manifest's order

  // The enabled, exported activities and aliases by which a user opens the app, in the manifest's
  // order: those in a phone's launcher, else a store's "Open" button, else those in a television's
  // launcher, else home screens. Empty when there is none.
  std::vector<Component> launchers() const;
};

}  // namespace capuchin
