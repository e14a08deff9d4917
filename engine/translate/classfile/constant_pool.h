#pragma once

#include <cstdint>
#include <memory_resource>
#include <string>
#include <string_view>
#include <vector>

#include "dex/containers.h"
#include "dex/dex_file.h"
#include "translate/classfile/output.h"
#include "translate/flow/kind.h"

namespace capuchin::translate {

// A class's constants and bootstrap methods. Each is added once; too many throw DoesNotFit.
class ConstantPool {
 public:
  using Index = std::uint16_t;

  static constexpr std::size_t longest_text = 65535;

  // A part of a string constant, in UTF-16 units.
  struct Substring {
    Index string;
    int begin;
    int end;
  };

  Index text(std::string_view modified_utf8);
  Index string(std::string_view modified_utf8);
  Index type(std::string_view descriptor);
  Index number(Kind kind, std::int64_t bits);
  Index name_and_type(const dex::MemberRef& member);
  Index field(const dex::MemberRef& member);
  Index method(const dex::MemberRef& member, bool in_interface);
  Index method_type(std::string_view descriptor);
  Index method_handle(const dex::MethodHandle& handle, bool in_interface);
  Index call_site(const dex::MemberRef& site, Index bootstrap, const std::vector<Index>& arguments);

  // Once it is true, code computes its numbers and shares its strings, so that the rest of the pool
  // is left for what only the pool can hold.
  bool is_crowded() const { return next_ > 32768; }
  Substring shared_string(std::string_view modified_utf8);

  void add_attribute(Table& attributes, std::string_view name, const Output& content);

  const Table& bootstrap_methods() const { return bootstrap_methods_; }
  Output output() const;

 private:
  static constexpr std::size_t usual_count = 127;

  Index add(const Output& entry, int slots = 1);
  Index reference(std::uint8_t tag, std::initializer_list<Index> parts);
  Index take_index(int slots);

  // The entries. A shared string still grows, so it has a chunk to itself.
  std::vector<Output> chunks_{1};
  dex::TextMap<Index> texts_{usual_count};
  std::pmr::monotonic_buffer_resource text_copies_{usual_count * 64};
  absl::flat_hash_map<std::uint64_t, Index> references_{usual_count};
  dex::TextMap<Index, std::string> others_;
  std::uint32_t next_ = 1;
  Table bootstrap_methods_;
  std::size_t shared_chunk_ = 0;
  Substring last_shared_{};
};

}  // namespace capuchin::translate
