#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/byte_reader.h"
#include "base/bytes.h"

namespace capuchin::dex {

// A field or a method. Types are descriptors: "Ljava/lang/String;", "[I", "(IJ)V".
struct MemberRef {
  std::string_view owner;
  std::string_view name;
  std::string_view descriptor;

  bool operator==(const MemberRef&) const = default;
};

struct MethodHandle {
  enum class Kind : std::uint8_t {
    static_put,
    static_get,
    instance_put,
    instance_get,
    invoke_static,
    invoke_instance,
    invoke_constructor,
    invoke_direct,
    invoke_interface,
  };

  Kind kind;
  MemberRef member;
};

// The tables of one dex file, version 035 to 041. Whatever is out of bounds throws BadInput.
// Text is in modified UTF-8, and lives as long as both this object and its bytes.
class DexFile {
 public:
  // The dex files in the bytes of one classesN.dex: one, or several in a version 041 container.
  static std::vector<DexFile> read_all(ByteView image);

  int version() const { return version_; }
  std::uint32_t class_count() const { return classes_.count; }
  std::uint32_t string_count() const { return strings_.count; }
  // Methods that the file defines or calls: the figure that is limited to 65,536.
  std::uint32_t method_id_count() const { return methods_.count; }
  // Methods that its classes define.
  std::uint32_t defined_method_count() const;
  std::string_view class_descriptor(std::uint32_t index) const;

  // From now on, types and prototypes use the new descriptors. Earlier prototypes become invalid.
  void rename_classes(const std::map<std::string_view, std::string>& new_names);

  std::string_view string(std::uint32_t index) const;
  std::string_view type(std::uint32_t index) const;
  std::string_view prototype(std::uint32_t index) const;
  MemberRef field(std::uint32_t index) const;
  MemberRef method(std::uint32_t index) const;
  MethodHandle method_handle(std::uint32_t index) const;
  // Offset 0 is the empty list.
  std::vector<std::string_view> type_list(std::uint32_t offset) const;

  ByteReader at(std::size_t offset) const;
  ByteReader class_def_item(std::uint32_t index) const;
  ByteReader call_site_item(std::uint32_t index) const;

 private:
  struct Table {
    std::uint32_t count = 0;
    std::uint32_t offset = 0;
    std::uint32_t item_size = 0;
  };

  DexFile(ByteView image, std::size_t header_offset);
  Table checked(Table table) const;
  ByteReader item(const Table& table, std::uint32_t index) const;
  void read_map(std::uint32_t offset);
  void read_types(const Table& table);
  void read_prototypes();

  ByteView image_;
  int version_ = 0;
  std::size_t end_ = 0;
  Table strings_, prototype_ids_, fields_, methods_, classes_, call_sites_, method_handles_;
  std::vector<std::string_view> types_;
  std::vector<std::string> prototypes_;
  std::vector<std::unique_ptr<std::string>> renamed_types_;
};

}  // namespace capuchin::dex
