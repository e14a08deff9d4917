#include "ownership/own_resources.h"

#include <algorithm>
#include <array>
#include <optional>

#include "base/file.h"
#include "package/resources/resource_entries.h"
#include "package/size_limits.h"
#include "package/zip.h"

namespace capuchin::ownership {
namespace {

struct Resource {
  std::string type;
  std::string name;
  int configurations = 0;
};

using Resources = std::unordered_map<std::uint32_t, Resource>;

void add_resources(const std::filesystem::path& path, Resources& resources) {
  constexpr auto table_name = "resources.arsc";
  const MappedFile file(path);
  const ZipArchive zip(file.bytes());
  if (!zip.contains(table_name)) return;
  const Bytes bytes = zip.extract(table_name, size_limits::resources);
  const TableChunks table = read_table_chunks(bytes);
  TextBudget budget(table_name);
  for (const TablePackage& package : table.packages) {
    if (!table.strings || !package.type_names || !package.entry_names) continue;
    for (const TypeChunk& type : package.types) {
      for (const TypeChunk::Slot& slot : type.slots()) {
        Resource& resource = resources[slot.id];
        if (resource.configurations++ > 0) continue;
        resource.type = budget.charge(package.type_names->at(type.type_id() - 1));
        resource.name =
            budget.charge(package.entry_names->at(read_entry(slot.entry, *table.strings).name));
      }
    }
  }
}

// All resources share one name space, so libraries put their name before those of theirs.
bool has_prefix_of_library(std::string_view name) {
  constexpr auto prefixes = std::to_array<std::string_view>({"abc_",
                                                             "accessibility_",
                                                             "androidx_",
                                                             "browser_actions_",
                                                             "call_notification_",
                                                             "common_",
                                                             "design_",
                                                             "exo_",
                                                             "fingerprint_",
                                                             "m3_",
                                                             "m3c_",
                                                             "material_",
                                                             "mc2_",
                                                             "media3_",
                                                             "mtrl_",
                                                             "nav_default_",
                                                             "notification_action",
                                                             "notification_template",
                                                             "preference",
                                                             "tag_",
                                                             "view_tree_"});
  return std::ranges::any_of(prefixes, [name](auto prefix) { return name.starts_with(prefix); });
}

bool is_one_of(std::string_view type, std::initializer_list<std::string_view> types) {
  return std::ranges::count(types, type) > 0;
}

std::optional<ResourceOwner> owner_of(const Resource& resource) {
  // AndroidX and Play services come in more languages than nearly any app.
  constexpr int languages_of_a_library = 70;
  if (has_prefix_of_library(resource.name)) return ResourceOwner::library;
  if (is_one_of(resource.type, {"string", "plurals"})) {
    return resource.configurations >= languages_of_a_library ? ResourceOwner::library
                                                             : ResourceOwner::app;
  }
  if (is_one_of(resource.type, {"array", "drawable", "font", "layout", "menu", "mipmap",
                                "navigation", "raw", "xml"}))
    return ResourceOwner::app;
  if (is_one_of(resource.type, {"color", "id"})) return ResourceOwner::perhaps_app;
  if (resource.type == "attr") return ResourceOwner::library;
  return std::nullopt;
}

}  // namespace

ResourceOwners resource_owners(const Apk& apk) {
  Resources resources;
  try {
    for (const std::filesystem::path& path : apk.files) add_resources(path, resources);
  } catch (const BadInput&) {
    return {};  // Android runs an app whose table is damaged only where nothing reads it.
  }
  ResourceOwners owners;
  for (const auto& [id, resource] : resources) {
    if (const auto owner = owner_of(resource)) owners.emplace(id, *owner);
  }
  return owners;
}

}  // namespace capuchin::ownership
