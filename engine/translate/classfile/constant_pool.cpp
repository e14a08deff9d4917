#include "translate/classfile/constant_pool.h"

#include <algorithm>
#include <array>

#include "dex/descriptor.h"

namespace capuchin::translate {
namespace {

enum Tag : std::uint8_t {
  utf8_tag = 1,
  integer_tag = 3,
  float_tag,
  long_tag,
  double_tag,
  class_tag,
  string_tag,
  field_tag,
  method_tag,
  interface_method_tag,
  name_and_type_tag,
  method_handle_tag = 15,
  method_type_tag,
  invoke_dynamic_tag = 18,
};

constexpr std::size_t text_header_size = 3;

}  // namespace

using Index = ConstantPool::Index;

Index ConstantPool::append(std::string entry, int slots) {
  if (next_ + slots > 0xffff) throw DoesNotFit("it has too many constants for a class file");
  entries_.push_back(std::move(entry));
  next_ += slots;
  return static_cast<Index>(next_ - slots);
}

Index ConstantPool::add(const Output& entry, int slots) {
  if (const auto found = index_of_.find(entry.bytes()); found != index_of_.end()) {
    return found->second;
  }
  return index_of_.emplace(entry.bytes(), append(entry.bytes(), slots)).first->second;
}

Index ConstantPool::text(std::string_view modified_utf8) {
  return add(Output().u8(utf8_tag).count(modified_utf8.size()).append(modified_utf8));
}

Index ConstantPool::string(std::string_view modified_utf8) {
  return add(Output().u8(string_tag).u16(text(modified_utf8)));
}

Index ConstantPool::type(std::string_view descriptor) {
  return add(Output().u8(class_tag).u16(text(dex::internal_name(descriptor))));
}

Index ConstantPool::number(Kind kind, std::int64_t bits) {
  if (size_of(kind) == 1) {
    return add(Output().u8(kind == Kind::float32 ? float_tag : integer_tag).u32(bits));
  }
  return add(Output().u8(kind == Kind::float64 ? double_tag : long_tag).u64(bits), 2);
}

Index ConstantPool::name_and_type(const dex::MemberRef& member) {
  return add(Output().u8(name_and_type_tag).u16(text(member.name)).u16(text(member.descriptor)));
}

Index ConstantPool::field(const dex::MemberRef& member) {
  return add(Output().u8(field_tag).u16(type(member.owner)).u16(name_and_type(member)));
}

Index ConstantPool::method(const dex::MemberRef& member, bool in_interface) {
  const Tag tag = in_interface ? interface_method_tag : method_tag;
  return add(Output().u8(tag).u16(type(member.owner)).u16(name_and_type(member)));
}

Index ConstantPool::method_type(std::string_view descriptor) {
  return add(Output().u8(method_type_tag).u16(text(descriptor)));
}

Index ConstantPool::method_handle(const dex::MethodHandle& handle, bool in_interface) {
  using enum dex::MethodHandle::Kind;
  constexpr std::array<std::uint8_t, 9> reference_kinds{4, 2, 3, 1, 6, 5, 8, 7, 9};
  const auto kind = handle.kind == invoke_instance && in_interface ? invoke_interface : handle.kind;
  const Index member = kind <= instance_get
                           ? field(handle.member)
                           : method(handle.member, in_interface || kind == invoke_interface);
  return add(
      Output().u8(method_handle_tag).u8(reference_kinds[static_cast<int>(kind)]).u16(member));
}

Index ConstantPool::call_site(const dex::MemberRef& site, Index bootstrap,
                              const std::vector<Index>& arguments) {
  const std::size_t position = bootstrap_methods_.size();
  Output& entry = bootstrap_methods_.add().u16(bootstrap).count(arguments.size());
  for (const Index argument : arguments) entry.u16(argument);
  return add(Output().u8(invoke_dynamic_tag).count(position).u16(name_and_type(site)));
}

ConstantPool::Substring ConstantPool::shared_string(std::string_view modified_utf8) {
  if (last_shared_.string == 0 ||
      entries_[shared_entry_].size() + modified_utf8.size() > text_header_size + longest_text) {
    shared_entry_ = entries_.size();
    const Index content = append(Output().u8(utf8_tag).u16(0).bytes(), 1);
    last_shared_ = {.string = add(Output().u8(string_tag).u16(content))};
  }
  std::string& entry = entries_[shared_entry_];
  entry += modified_utf8;
  entry.replace(1, 2, Output().u16(entry.size() - text_header_size).bytes());
  last_shared_.begin = last_shared_.end;
  last_shared_.end += static_cast<int>(std::ranges::count_if(modified_utf8, dex::starts_character));
  return last_shared_;
}

void ConstantPool::add_attribute(Table& attributes, std::string_view name, const Output& content) {
  attributes.add().u16(text(name)).u32(content.size()).append(content);
}

Output ConstantPool::output() const {
  Output out;
  out.u16(next_);
  for (const std::string& entry : entries_) out.append(entry);
  return out;
}

}  // namespace capuchin::translate
