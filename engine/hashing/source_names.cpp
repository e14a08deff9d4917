#include "hashing/source_names.h"

#include <fmt/format.h>

#include <set>

#include "dex/descriptor.h"

namespace capuchin::hashing {

std::string SourceNames::type(std::string_view descriptor) const {
  const std::size_t start = descriptor.find_first_not_of('[');
  if (start == std::string_view::npos || descriptor[start] != 'L') return std::string(descriptor);
  const std::string name = dex::java_name(descriptor.substr(start));
  return std::string(start, '[')
      .append(mapping_ == nullptr ? name : mapping_->original_class(name));
}

std::string SourceNames::descriptor(std::string_view descriptor) const {
  if (mapping_ == nullptr) return std::string(descriptor);
  if (!descriptor.starts_with('(')) return type(descriptor);
  const dex::Prototype prototype(descriptor);
  std::string text = "(";
  for (const std::string_view parameter : prototype.parameters) text += type(parameter) + ",";
  return text + ")" + type(prototype.result);
}

SourceNames::Class SourceNames::read_class(std::string_view descriptor) const {
  const std::string name = dex::java_name(descriptor);
  Class names;
  for (const auto& [field, original] : mapping_->fields_of(name)) names.fields[field] += original;
  for (const auto& [method, stretches] : mapping_->methods_of(name)) {
    // Of the stretches for one range of lines, the last is the method that the others are inlined
    // in.
    std::set<std::string_view> originals;
    for (std::size_t index = 0; index < stretches.size(); ++index) {
      const bool is_inlined = stretches[index].first >= 0 && index + 1 < stretches.size() &&
                              stretches[index + 1].first == stretches[index].first;
      if (!is_inlined) originals.insert(stretches[index].method);
    }
    names.methods[method] = fmt::format("{}", fmt::join(originals, "|"));
  }
  return names;
}

std::string SourceNames::member(const dex::MemberRef& member) {
  if (mapping_ == nullptr || !member.owner.starts_with('L')) return std::string(member.name);
  auto owner = classes_.find(member.owner);
  if (owner == classes_.end())
    owner = classes_.emplace(member.owner, read_class(member.owner)).first;
  const Members& members =
      member.descriptor.starts_with('(') ? owner->second.methods : owner->second.fields;
  const auto found = members.find(member.name);
  return found == members.end() ? std::string(member.name) : found->second;
}

}  // namespace capuchin::hashing
