#include "hashing/resource_parts.h"

#include <deque>
#include <map>

#include "base/file.h"
#include "package/resources/binary_xml.h"
#include "package/resources/resource_entries.h"
#include "package/size_limits.h"
#include "package/zip.h"

namespace capuchin::hashing {
namespace {

using namespace std::string_view_literals;
using Key = PartGraph::Key;

constexpr auto table_name = "resources.arsc";
constexpr auto manifest_name = "AndroidManifest.xml";
constexpr std::size_t max_xml_bytes = 8 << 20;
// A small table can name one long string or one file a million times.
constexpr std::size_t max_bytes_read = std::size_t{1} << 30;

// One of the app's APKs.
struct Archive {
  explicit Archive(const std::filesystem::path& path) : file(path), zip(file.bytes()) {
    if (!zip.contains(table_name)) return;
    table_bytes = zip.extract(table_name, size_limits::resources);
    table = read_table_chunks(table_bytes);
  }

  MappedFile file;
  ZipArchive zip;
  Bytes table_bytes;
  TableChunks table;
};

template <typename Visit>
void for_each_slot(const Archive& archive, Visit visit) {
  for (const TablePackage& package : archive.table.packages) {
    for (const TypeChunk& type : package.types) {
      for (const TypeChunk::Slot& slot : type.slots()) {
        if (!archive.table.strings || !package.entry_names) slot.entry.fail("it has no strings");
        visit(package, type, slot);
      }
    }
  }
}

Fingerprint content_of(const ZipArchive::Entry& entry) {
  return fingerprint(entry.crc, entry.size);
}

// Code and resources are hashed in parts, and a signature or a profile changes with every build.
bool is_hashed_elsewhere(std::string_view name) {
  const bool is_metadata = name.starts_with("META-INF/") && !name.starts_with("META-INF/services/");
  return is_metadata || name.starts_with("res/") || name.starts_with("assets/dexopt/") ||
         name == table_name || name == manifest_name || name == "stamp-cert-sha256" ||
         (name.starts_with("classes") && name.ends_with(".dex"));
}

class ResourceHasher {
 public:
  ResourceHasher(const Apk& apk, PartGraph& graph) : graph_(graph) {
    for (const std::filesystem::path& path : apk.files) archives_.emplace_back(path);
  }

  ResourceNames run() && {
    read_names();
    for (const Bulk bulk : {Bulk::manifest, Bulk::resources, Bulk::assets, Bulk::other_files})
      graph_.add_content(key_of(bulk), key_of(bulk));
    for (const auto& [id, name] : names_) {
      graph_.add_content(key_of(Bulk::resources), name);
      graph_.add_use(key_of(Bulk::resources), key_of_resource(id));
    }
    for (const Archive& archive : archives_) {
      add_entries(archive);
      add_manifest(archive);
      for (const auto& [name, entry] : archive.zip.entries()) {
        if (is_hashed_elsewhere(name)) continue;
        graph_.add_content(key_of(name.starts_with("assets/") ? Bulk::assets : Bulk::other_files),
                           fingerprint(name, content_of(entry)));
      }
    }
    return std::move(names_);
  }

 private:
  void charge(std::size_t bytes) {
    constexpr std::size_t least = 32;
    bytes_read_ += std::max(bytes, least);
    if (bytes_read_ > max_bytes_read) throw BadInput("its resources come to more than 1 GB");
  }

  void read_names() {
    for (const Archive& archive : archives_) {
      for_each_slot(archive, [&](const auto& package, const auto& type, const auto& slot) {
        if (names_.contains(slot.id)) return;
        const ResourceEntry entry = read_entry(slot.entry, *archive.table.strings);
        const std::string name =
            package.type_names->at(type.type_id() - 1) + "/" + package.entry_names->at(entry.name);
        charge(name.size() + entry.value.text.size());
        names_[slot.id] = fingerprint(name);
      });
    }
    // A shrinker may give many the same name.
    std::map<Fingerprint, int> bearers;
    for (const auto& [id, name] : names_) ++bearers[name];
    for (auto& [id, name] : names_) name = bearers[name] > 1 ? mixed(name, id) : name;
  }

  Fingerprint reference(Key user, std::uint32_t id) {
    const auto found = names_.find(id);
    if (found == names_.end()) return id;
    graph_.add_use(user, key_of_resource(id));
    return found->second;
  }

  Fingerprint hash_of(Key user, const ResourceValue& value) {
    charge(value.text.size());
    if (value.type == ResourceValue::Type::string) return fingerprint(value.text);
    // The types 2 and 8 refer to an attribute of the theme.
    const auto type = static_cast<int>(value.type);
    const bool refers = value.is_reference() || type == 2 || type == 8;
    return fingerprint(type, refers ? reference(user, value.data) : value.data);
  }

  Fingerprint hash_of(Key user, const XmlElement& element) {
    Fingerprint hash = fingerprint(element.name);
    for (const XmlAttribute& attribute : element.attributes) {
      hash += fingerprint(element.name, attribute.name, reference(user, attribute.id),
                          hash_of(user, attribute.value));
    }
    for (const XmlElement& child : element.children) hash = mixed(hash, hash_of(user, child));
    return hash;
  }

  Fingerprint hash_of_file(Key user, const ZipArchive& zip, const std::string& name) {
    const ZipArchive::Entry& entry = zip.entries().at(name);
    if (!name.ends_with(".xml") || entry.size > max_xml_bytes) return content_of(entry);
    charge(entry.size);
    const Bytes bytes = zip.extract(name, max_xml_bytes);
    if (!as_text(bytes).starts_with("\3\0"sv)) return content_of(entry);
    // The file's first chunk has its strings, with the text between elements that a tree lacks.
    ByteReader file(bytes, name);
    ByteReader chunks = next_chunk(file, name).body;
    ByteReader strings = next_chunk(chunks, name).body;
    return fingerprint(as_text(strings.take(strings.remaining())),
                       hash_of(user, parse_binary_xml(bytes, name)));
  }

  void add_entries(const Archive& archive) {
    for_each_slot(archive, [&](const auto& /*package*/, const auto& type, const auto& slot) {
      const Key key = key_of_resource(slot.id);
      Fingerprint content = 0;
      const ResourceValue value =
          read_entry(slot.entry, *archive.table.strings, [&](const ResourceEntry::Item& item) {
            content = fingerprint(content, reference(key, item.key), hash_of(key, item.value));
          }).value;
      // A shrinker renames files.
      content = mixed(content, archive.zip.contains(value.text)
                                   ? hash_of_file(key, archive.zip, value.text)
                                   : hash_of(key, value));
      ByteReader configuration = type.configuration();
      const ByteView qualifiers = configuration.take(type.configuration().u32());
      graph_.add_content(key, fingerprint(names_.at(slot.id), content, as_text(qualifiers)));
    });
  }

  // The root's attributes hold the version, which differs in every build.
  void add_manifest(const Archive& archive) {
    const Key key = key_of(Bulk::manifest);
    XmlElement root =
        parse_binary_xml(archive.zip.extract(manifest_name, size_limits::manifest), manifest_name);
    root.attributes.clear();
    graph_.add_content(key, hash_of(key, root));
  }

  PartGraph& graph_;
  std::deque<Archive> archives_;
  ResourceNames names_;
  std::size_t bytes_read_ = 0;
};

}  // namespace

ResourceNames add_resource_parts(const Apk& apk, PartGraph& graph) {
  return ResourceHasher(apk, graph).run();
}

}  // namespace capuchin::hashing
