#include "package/manifest_parser.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "package/resources/attribute_reader.h"

namespace capuchin {
namespace {

constexpr std::string_view what = "AndroidManifest.xml";
constexpr int preview_sdk = 10000;  // Build.VERSION_CODES.CUR_DEVELOPMENT
constexpr int providers_private_since_sdk = 17;
constexpr std::size_t package_name_limit = 255;

[[noreturn]] void refuse(std::string_view reason) {
  throw BadInput(fmt::format("{} is invalid: {}", what, reason));
}

// Of an attribute outside Android's namespace.
std::string plain_attribute(const XmlElement& element, std::string_view name) {
  const auto found = std::ranges::find(element.attributes, name, &XmlAttribute::name);
  return found == element.attributes.end() ? "" : found->value.text;
}

const XmlElement* first_child(const XmlElement& parent, std::string_view name) {
  const auto found = std::ranges::find(parent.children, name, &XmlElement::name);
  return found == parent.children.end() ? nullptr : &*found;
}

// The name goes into paths, so nothing that Android would refuse may pass.
bool is_package_name(std::string_view name) {
  bool starts_part = true;
  for (const char c : name) {
    const bool letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    const bool follower = (c >= '0' && c <= '9') || c == '_';
    if (!letter && (starts_part || (!follower && c != '.'))) return false;
    starts_part = c == '.';
  }
  return !starts_part && name.size() <= package_name_limit;
}

std::vector<std::string> comma_separated(const std::string& text) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream >> std::ws, part, ',');) parts.push_back(part);
  return parts;
}

std::optional<ComponentKind> component_kind(std::string_view element) {
  using enum ComponentKind;
  for (const ComponentKind kind : {activity, alias, service, receiver, provider}) {
    if (element_name(kind) == element) return kind;
  }
  return std::nullopt;
}

class Parser {
 public:
  Parser(const ResourceTable& resources, int api_level)
      : read_(resources, what), inherited_text_(what), api_level_(api_level) {}

  Manifest parse(const XmlElement& root) && {
    read_identity(root);
    if (const XmlElement* sdk = first_child(root, "uses-sdk")) {
      manifest_.min_sdk = sdk_version(*sdk, Attribute::min_sdk_version).value_or(1);
      manifest_.target_sdk =
          sdk_version(*sdk, Attribute::target_sdk_version).value_or(manifest_.min_sdk);
    }
    read_permissions(root);
    if (const XmlElement* application = first_child(root, "application")) {
      read_application(*application);
    }
    return std::move(manifest_);
  }

 private:
  std::string text(const XmlElement& element, Attribute attribute) {
    return read_.text(element, attribute).value_or("");
  }

  void read_identity(const XmlElement& root) {
    if (root.name != "manifest") refuse("its root is not <manifest>");
    manifest_.package = plain_attribute(root, "package");
    if (!is_package_name(manifest_.package)) {
      refuse(fmt::format("{:?} is not a package name",
                         manifest_.package.substr(0, package_name_limit)));
    }
    const std::int64_t major = read_.integer(root, Attribute::version_code_major).value_or(0);
    const std::uint32_t minor = read_.integer(root, Attribute::version_code).value_or(0);
    manifest_.version_code = major << 32 | minor;
    manifest_.version_name = text(root, Attribute::version_name);
    manifest_.split = plain_attribute(root, "split");
    manifest_.needs_splits = read_.flag(root, Attribute::is_split_required).value_or(false) ||
                             !text(root, Attribute::required_split_types).empty();
    manifest_.required_split_types = comma_separated(text(root, Attribute::required_split_types));
    manifest_.split_types = comma_separated(text(root, Attribute::split_types));
    for (const XmlElement& element : root.children) {
      if (element.name == "uses-split")
        manifest_.used_splits.push_back(text(element, Attribute::name));
    }
  }

  std::optional<int> sdk_version(const XmlElement& element, Attribute attribute) {
    if (const std::optional<int> number = read_.integer(element, attribute)) return number;
    if (read_.text(element, attribute)) return preview_sdk;  // a code name
    return std::nullopt;
  }

  void read_permissions(const XmlElement& root) {
    std::set<std::string> seen;
    for (const XmlElement& element : root.children) {
      if (element.name != "uses-permission" && element.name != "uses-permission-sdk-23" &&
          element.name != "uses-permission-sdk-m") {
        continue;
      }
      const int last_sdk = read_.integer(element, Attribute::max_sdk_version).value_or(0);
      if (last_sdk != 0 && last_sdk < api_level_) continue;
      std::string name = text(element, Attribute::name);
      if (!name.empty() && seen.insert(name).second) {
        manifest_.permissions.push_back(std::move(name));
      }
    }
  }

  void read_application(const XmlElement& application) {
    manifest_.application_class = class_name(application, Attribute::name);
    manifest_.label = text(application, Attribute::label);
    manifest_.debuggable = read_.flag(application, Attribute::debuggable).value_or(false);
    manifest_.has_code = read_.flag(application, Attribute::has_code).value_or(true);
    application_enabled_ = read_.flag(application, Attribute::enabled).value_or(true);
    application_permission_ = text(application, Attribute::permission);
    for (const XmlElement& element : application.children) {
      if (const std::optional<ComponentKind> kind = component_kind(element.name)) {
        manifest_.components.push_back(read_component(element, *kind));
      }
    }
  }

  std::string class_name(const XmlElement& element, Attribute attribute) {
    std::string name = text(element, attribute);
    if (name.starts_with('.')) return manifest_.package + name;
    if (name.empty() || name.find('.') != std::string::npos) return name;
    return manifest_.package + '.' + name;
  }

  std::string permission(const XmlElement& element, Attribute attribute,
                         const std::string& inherited) {
    return inherited_text_.charge(read_.text(element, attribute).value_or(inherited));
  }

  Component read_component(const XmlElement& element, ComponentKind kind) {
    Component component{.kind = kind, .name = class_name(element, Attribute::name)};
    if (component.name.empty()) refuse(fmt::format("<{}> has no name", element.name));
    component.enabled =
        application_enabled_ && read_.flag(element, Attribute::enabled).value_or(true);
    component.filters = read_filters(element, kind);
    const bool exported_by_default = kind == ComponentKind::provider
                                         ? manifest_.target_sdk < providers_private_since_sdk
                                         : !component.filters.empty();
    component.exported = read_.flag(element, Attribute::exported).value_or(exported_by_default);

    if (kind == ComponentKind::alias) {
      // An alias inherits neither its target's permission nor its being disabled.
      component.permission = text(element, Attribute::permission);
      component.target = class_name(element, Attribute::target_activity);
      if (component.target.empty()) refuse("<activity-alias> has no target");
    } else {
      component.permission = permission(element, Attribute::permission, application_permission_);
    }
    if (kind == ComponentKind::provider) read_provider(element, component);
    return component;
  }

  void read_provider(const XmlElement& element, Component& provider) {
    provider.read_permission = permission(element, Attribute::read_permission, provider.permission);
    provider.write_permission =
        permission(element, Attribute::write_permission, provider.permission);
    std::istringstream authorities(text(element, Attribute::authorities));
    for (std::string authority; std::getline(authorities, authority, ';');) {
      if (!authority.empty()) provider.authorities.push_back(authority);
    }
  }

  std::vector<IntentFilter> read_filters(const XmlElement& component, ComponentKind kind) {
    const bool needs_action = kind != ComponentKind::service && kind != ComponentKind::provider;
    std::vector<IntentFilter> filters;
    for (const XmlElement& element : component.children) {
      if (element.name != "intent-filter") continue;
      IntentFilter filter = read_filter(element);
      if (!needs_action || !filter.actions.empty()) filters.push_back(std::move(filter));
    }
    return filters;
  }

  IntentFilter read_filter(const XmlElement& element) {
    IntentFilter filter{.priority = read_.integer(element, Attribute::priority).value_or(0)};
    for (const XmlElement& child : element.children) {
      if (child.name == "action") filter.actions.push_back(text(child, Attribute::name));
      if (child.name == "category") filter.categories.push_back(text(child, Attribute::name));
      if (child.name == "data") filter.data.push_back(read_data(child));
    }
    return filter;
  }

  IntentData read_data(const XmlElement& element) {
    return {.scheme = text(element, Attribute::scheme),
            .host = text(element, Attribute::host),
            .port = text(element, Attribute::port),
            .path = text(element, Attribute::path),
            .path_prefix = text(element, Attribute::path_prefix),
            .path_suffix = text(element, Attribute::path_suffix),
            .path_pattern = text(element, Attribute::path_pattern),
            .path_advanced_pattern = text(element, Attribute::path_advanced_pattern),
            .ssp = text(element, Attribute::ssp),
            .ssp_prefix = text(element, Attribute::ssp_prefix),
            .ssp_pattern = text(element, Attribute::ssp_pattern),
            .mime_type = text(element, Attribute::mime_type)};
  }

  AttributeReader read_;
  TextBudget inherited_text_;
  int api_level_;
  Manifest manifest_;
  bool application_enabled_ = true;
  std::string application_permission_;
};

}  // namespace

Manifest parse_manifest(const XmlElement& root, const ResourceTable& resources, int api_level) {
  return Parser(resources, api_level).parse(root);
}

}  // namespace capuchin
