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

Index ConstantPool::take_index(int slots) {
  if (next_ + slots > 0xffff) throw DoesNotFit("it has too many constants for a class file");
  next_ += slots;
  return static_cast<Index>(next_ - slots);
}

Index ConstantPool::add(const Output& entry, int slots) {
  if (const auto found = others_.find(entry.bytes()); found != others_.end()) return found->second;
  const Index index = take_index(slots);
  chunks_.back().append(entry);
  return others_.emplace(entry.bytes(), index).first->second;
}

Index ConstantPool::reference(std::uint8_t tag, std::initializer_list<Index> parts) {
  std::uint64_t key = tag;
  for (const Index part : parts) key = key << 16 | part;
  if (const auto found = references_.find(key); found != references_.end()) return found->second;
  const Index index = take_index(1);
  chunks_.back().u8(tag);
  for (const Index part : parts) chunks_.back().u16(part);
  return references_.emplace(key, index).first->second;
}

Index ConstantPool::text(std::string_view modified_utf8) {
  if (const auto found = texts_.find(modified_utf8); found != texts_.end()) return found->second;
  const Output header = Output().u8(utf8_tag).count(modified_utf8.size());
  const Index index = take_index(1);
  chunks_.back().append(header).append(modified_utf8);
  auto* copy = static_cast<char*>(text_copies_.allocate(modified_utf8.size(), 1));
  std::ranges::copy(modified_utf8, copy);
  return texts_.emplace(std::string_view(copy, modified_utf8.size()), index).first->second;
}

Index ConstantPool::string(std::string_view modified_utf8) {
  return reference(string_tag, {text(modified_utf8)});
}

Index ConstantPool::type(std::string_view descriptor) {
  return reference(class_tag, {text(dex::internal_name(descriptor))});
}

Index ConstantPool::number(Kind kind, std::int64_t bits) {
  if (size_of(kind) == 1) {
    return add(Output().u8(kind == Kind::float32 ? float_tag : integer_tag).u32(bits));
  }
  return add(Output().u8(kind == Kind::float64 ? double_tag : long_tag).u64(bits), 2);
}

Index ConstantPool::name_and_type(const dex::MemberRef& member) {
  return reference(name_and_type_tag, {text(member.name), text(member.descriptor)});
}

Index ConstantPool::field(const dex::MemberRef& member) {
  return reference(field_tag, {type(member.owner), name_and_type(member)});
}

Index ConstantPool::method(const dex::MemberRef& member, bool in_interface) {
  const Tag tag = in_interface ? interface_method_tag : method_tag;
  return reference(tag, {type(member.owner), name_and_type(member)});
}

Index ConstantPool::method_type(std::string_view descriptor) {
  return reference(method_type_tag, {text(descriptor)});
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
      chunks_[shared_chunk_].size() + modified_utf8.size() > text_header_size + longest_text) {
    const Index content = take_index(1);
    shared_chunk_ = chunks_.size();
    chunks_.emplace_back().u8(utf8_tag).u16(0);
    chunks_.emplace_back();
    last_shared_ = {.string = reference(string_tag, {content})};
  }
  Output& entry = chunks_[shared_chunk_].append(modified_utf8);
  entry.overwrite(1, Output().u16(entry.size() - text_header_size));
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
  for (const Output& chunk : chunks_) out.append(chunk);
  return out;
}

}  // namespace capuchin::translate
