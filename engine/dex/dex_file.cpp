#include "dex/dex_file.h"

#include <charconv>

#include "dex/descriptor.h"
#include "dex/leb128.h"

namespace capuchin::dex {
namespace {

constexpr int first_version = 35;
constexpr int container_version = 41;
constexpr std::uint32_t header_size = 0x70;
constexpr std::uint32_t endian_tag = 0x12345678;
constexpr std::uint16_t call_site_section = 7;
constexpr std::uint16_t method_handle_section = 8;
constexpr std::size_t longest_descriptor = 65535;

int read_version(ByteReader& header) {
  const std::string_view magic = as_text(header.take(8));
  int version = 0;
  if (!magic.starts_with("dex\n") || magic.back() != '\0' ||
      std::from_chars(&magic[4], &magic[7], version).ptr != &magic[7]) {
    header.fail("it does not start like one");
  }
  if (version < first_version || version > container_version) {
    throw BadInput(fmt::format("dex version {:03} is not supported, only 035 to 041", version));
  }
  return version;
}

}  // namespace

std::vector<DexFile> DexFile::read_all(ByteView image) {
  std::vector<DexFile> files;
  files.push_back(DexFile(image, 0));
  while (files.back().version_ == container_version && files.back().end_ < files[0].image_.size()) {
    files.push_back(DexFile(image, files.back().end_));
  }
  return files;
}

DexFile::DexFile(ByteView image, std::size_t header_offset) : image_(image) {
  ByteReader header = at(header_offset);
  version_ = read_version(header);
  header.skip(24);  // The checksum and the signature.
  const std::uint32_t file_size = header.u32();
  header.skip(4);
  if (header.u32() != endian_tag) header.fail("its byte order is unknown");
  header.skip(8);  // Link data.
  const std::uint32_t map_offset = header.u32();

  // In a container, offsets count from its start, and may point into the files that follow.
  end_ = header_offset + file_size;
  const std::size_t size =
      version_ == container_version ? at(header_offset + header_size).u32() : end_;
  if (file_size < header_size || end_ > size) header.fail("its header gives a wrong size");
  image_ = at(0).take(size);

  const auto next_table = [&](std::uint32_t item_size) {
    return checked({.count = header.u32(), .offset = header.u32(), .item_size = item_size});
  };
  strings_ = next_table(4);
  read_types(next_table(4));
  prototype_ids_ = next_table(12);
  read_prototypes();
  fields_ = next_table(8);
  methods_ = next_table(8);
  classes_ = next_table(32);
  read_map(map_offset);
}

DexFile::Table DexFile::checked(Table table) const {
  at(table.offset).skip(std::size_t{table.count} * table.item_size);
  return table;
}

void DexFile::read_map(std::uint32_t offset) {
  ByteReader map = at(offset);
  for (std::uint32_t left = map.u32(); left > 0; --left) {
    const std::uint16_t section = map.u16();
    map.skip(2);
    const std::uint32_t count = map.u32();
    const std::uint32_t start = map.u32();
    if (section == call_site_section) call_sites_ = checked({count, start, 4});
    if (section == method_handle_section) method_handles_ = checked({count, start, 8});
  }
}

void DexFile::read_types(const Table& table) {
  if (table.count > 65536) at(0).fail("it has too many types");
  types_.reserve(table.count);
  for (std::uint32_t i = 0; i < table.count; ++i) {
    types_.push_back(string(item(table, i).u32()));
    if (types_.back().size() > longest_descriptor || !is_type_descriptor(types_.back())) {
      at(0).fail("a type's name is malformed");
    }
  }
}

void DexFile::read_prototypes() {
  const Table& table = prototype_ids_;
  if (table.count > 65536) at(0).fail("it has too many prototypes");
  prototypes_.clear();
  prototypes_.reserve(table.count);
  // Prototypes share their parts, so a small file could spell out gigabytes.
  const std::size_t limit = 64 * image_.size();
  std::size_t total = 0;
  for (std::uint32_t i = 0; i < table.count; ++i) {
    ByteReader proto = item(table, i);
    proto.skip(4);  // The short form.
    const std::string_view result = type(proto.u32());
    std::string descriptor = "(";
    for (const std::string_view parameter : type_list(proto.u32())) {
      if (parameter == "V") proto.fail("a parameter is void");
      if (descriptor.size() > longest_descriptor) proto.fail("a prototype is too long");
      descriptor += parameter;
    }
    total += descriptor.append(")").append(result).size();
    if (total > limit) proto.fail("its prototypes are too long");
    prototypes_.push_back(std::move(descriptor));
  }
}

void DexFile::rename_classes(const std::map<std::string_view, std::string>& new_names) {
  for (std::string_view& type : types_) {
    const std::size_t dimensions = type.find_first_not_of('[');
    const auto found = new_names.find(type.substr(dimensions));
    if (found == new_names.end()) continue;
    type = *renamed_types_.emplace_back(
        std::make_unique<std::string>(std::string(dimensions, '[') + found->second));
  }
  read_prototypes();
}

ByteReader DexFile::at(std::size_t offset) const {
  return ByteReader(image_, "a dex file").at(offset);
}

ByteReader DexFile::item(const Table& table, std::uint32_t index) const {
  if (index >= table.count) at(0).fail("an index is out of range");
  return at(table.offset + std::size_t{index} * table.item_size);
}

std::uint32_t DexFile::defined_method_count() const {
  std::uint32_t count = 0;
  for (std::uint32_t i = 0; i < classes_.count; ++i) {
    ByteReader definition = class_def_item(i);
    definition.skip(24);
    const std::uint32_t data_offset = definition.u32();
    if (data_offset == 0) continue;
    ByteReader data = at(data_offset);
    read_uleb128(data);  // Static fields.
    read_uleb128(data);  // Instance fields.
    count += read_uleb128(data);
    count += read_uleb128(data);
  }
  return count;
}

std::string_view DexFile::class_descriptor(std::uint32_t index) const {
  const std::string_view descriptor = type(class_def_item(index).u32());
  if (!descriptor.starts_with('L')) at(0).fail("it defines a type that is no class");
  return descriptor;
}

std::string_view DexFile::string(std::uint32_t index) const {
  ByteReader data = at(item(strings_, index).u32());
  read_uleb128(data);  // The length in UTF-16 units.
  const std::string_view rest = as_text(data.take(data.remaining()));
  const std::size_t length = rest.find('\0');
  if (length == std::string_view::npos) data.fail("a string has no end");
  return rest.substr(0, length);
}

std::string_view DexFile::type(std::uint32_t index) const {
  if (index >= types_.size()) at(0).fail("a type index is out of range");
  return types_[index];
}

std::string_view DexFile::prototype(std::uint32_t index) const {
  if (index >= prototypes_.size()) at(0).fail("a prototype index is out of range");
  return prototypes_[index];
}

MemberRef DexFile::field(std::uint32_t index) const {
  ByteReader id = item(fields_, index);
  const std::string_view owner = type(id.u16());
  const std::string_view descriptor = type(id.u16());
  if (descriptor == "V") id.fail("a field is void");
  return {owner, string(id.u32()), descriptor};
}

MemberRef DexFile::method(std::uint32_t index) const {
  ByteReader id = item(methods_, index);
  const std::string_view owner = type(id.u16());
  const std::string_view descriptor = prototype(id.u16());
  return {owner, string(id.u32()), descriptor};
}

MethodHandle DexFile::method_handle(std::uint32_t index) const {
  using Kind = MethodHandle::Kind;
  ByteReader handle = item(method_handles_, index);
  const std::uint16_t code = handle.u16();
  if (code > static_cast<int>(Kind::invoke_interface)) handle.fail("a method handle is malformed");
  const auto kind = static_cast<Kind>(code);
  handle.skip(2);
  const std::uint16_t member = handle.u16();
  return {kind, kind <= Kind::instance_get ? field(member) : method(member)};
}

std::vector<std::string_view> DexFile::type_list(std::uint32_t offset) const {
  std::vector<std::string_view> types;
  if (offset == 0) return types;
  ByteReader list = at(offset);
  for (std::uint32_t left = list.u32(); left > 0; --left) types.push_back(type(list.u16()));
  return types;
}

ByteReader DexFile::class_def_item(std::uint32_t index) const { return item(classes_, index); }

ByteReader DexFile::call_site_item(std::uint32_t index) const {
  return at(item(call_sites_, index).u32());
}

}  // namespace capuchin::dex
