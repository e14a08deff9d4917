#include "dex/hierarchy.h"

#include <algorithm>

#include "base/parallel.h"
#include "dex/access.h"

namespace capuchin::dex {
namespace {

template <typename Definition>
std::optional<std::uint32_t> access_among(const std::vector<Definition>& definitions,
                                          const MemberRef& member) {
  for (const Definition& definition : definitions) {
    if (definition.ref.name == member.name && definition.ref.descriptor == member.descriptor) {
      return definition.access;
    }
  }
  return std::nullopt;
}

}  // namespace

Hierarchy::Hierarchy(std::span<const DexFile> files, const ClassSource& platform)
    : platform_(platform) {
  std::vector<std::pair<const DexFile*, std::uint32_t>> places;
  for (const DexFile& file : files) {
    for (std::uint32_t i = 0; i < file.class_count(); ++i) {
      const std::string_view type = file.class_descriptor(i);
      if (platform.header(type)) continue;
      if (index_of_.emplace(type, places.size()).second) places.emplace_back(&file, i);
    }
  }
  classes_.resize(places.size());
  for_each_index(places.size(), [&](std::size_t i) {
    classes_[i] = read_class(*places[i].first, places[i].second);
  });
}

const ClassDef* Hierarchy::app_class(std::string_view type) const {
  const auto found = index_of_.find(type);
  return found == index_of_.end() ? nullptr : &classes_[found->second];
}

std::optional<ClassHeader> Hierarchy::header(std::string_view type) const {
  const ClassDef* own = app_class(type);
  if (own == nullptr) return platform_.header(type);
  return ClassHeader{
      own->access, own->superclass, {own->interfaces.begin(), own->interfaces.end()}};
}

std::optional<bool> Hierarchy::is_interface(std::string_view type) const {
  const std::optional<ClassHeader> found = header(type);
  if (!found) return std::nullopt;
  return (found->access & access::is_interface) != 0;
}

std::optional<std::uint32_t> Hierarchy::member_access(const MemberRef& member) const {
  const ClassDef* own = app_class(member.owner);
  if (own == nullptr) return platform_.member_access(member);
  return member.descriptor.starts_with('(') ? access_among(own->methods, member)
                                            : access_among(own->fields, member);
}

// Tries the type, its superclasses, and then their interfaces; each once, in case of a cycle.
template <typename Predicate>
std::optional<std::string_view> Hierarchy::find_supertype(std::string_view type,
                                                          Predicate matches) const {
  absl::InlinedVector<std::string_view, 16> tried;
  absl::InlinedVector<std::string_view, 16> chains{type};
  for (std::size_t i = 0; i < chains.size(); ++i) {
    std::string_view current = chains[i];
    while (!current.empty() && std::ranges::find(tried, current) == tried.end()) {
      if (matches(current)) return current;
      tried.push_back(current);
      const std::optional<ClassHeader> found = header(current);
      if (!found) break;
      chains.insert(chains.end(), found->interfaces.begin(), found->interfaces.end());
      current = found->superclass;
    }
  }
  return std::nullopt;
}

bool Hierarchy::is_subtype(std::string_view type, std::string_view supertype) const {
  return find_supertype(type, [&](std::string_view each) { return each == supertype; }).has_value();
}

std::optional<Declaration> Hierarchy::resolve(const MemberRef& member) const {
  std::optional<std::uint32_t> access;
  const std::optional<std::string_view> owner =
      find_supertype(member.owner, [&](std::string_view each) {
        access = member_access({each, member.name, member.descriptor});
        return access.has_value();
      });
  if (!owner) return std::nullopt;
  return Declaration{{*owner, member.name, member.descriptor}, *access};
}

}  // namespace capuchin::dex
