#include "translate/platform_index.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace capuchin::translate {
namespace {

enum ClassColumn : std::uint8_t {
  class_name,
  class_access,
  superclass,
  interfaces_begin,
  interfaces_end,
  members_begin,
  members_end,
  class_columns,
};

enum MemberColumn : std::uint8_t { member_name, member_descriptor, member_flags, member_columns };

template <typename Key, typename KeyOf>
std::optional<std::uint32_t> search(std::uint32_t begin, std::uint32_t end, const Key& key,
                                    KeyOf key_of) {
  const auto records = std::views::iota(begin, std::max(begin, end));
  const auto found = std::ranges::lower_bound(records, key, {}, key_of);
  if (found == records.end() || key_of(*found) != key) return std::nullopt;
  return *found;
}

}  // namespace

PlatformIndex::PlatformIndex(const std::filesystem::path& path)
    : file_(path), texts_(after_magic(file_.bytes(), "platform")) {
  classes_ = Records(texts_, class_columns);
  interfaces_ = Records(texts_, 1);
  members_ = Records(texts_, member_columns);
  record_of_.reserve(classes_.size());
  for (std::uint32_t i = 0; i < classes_.size(); ++i) {
    record_of_.emplace(text_at(texts_, classes_.at(i, class_name)), i);
  }
}

std::optional<std::uint32_t> PlatformIndex::find_class(std::string_view type) const {
  const auto found = record_of_.find(type);
  return found == record_of_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<dex::ClassHeader> PlatformIndex::header(std::string_view type) const {
  const std::optional<std::uint32_t> record = find_class(type);
  if (!record) return std::nullopt;
  dex::ClassHeader found{.access = classes_.at(*record, class_access),
                         .superclass = text_at(texts_, classes_.at(*record, superclass))};
  const std::uint32_t end = classes_.at(*record, interfaces_end);
  for (std::uint32_t i = classes_.at(*record, interfaces_begin); i < end; ++i) {
    found.interfaces.push_back(text_at(texts_, interfaces_.at(i)));
  }
  return found;
}

std::optional<std::uint32_t> PlatformIndex::member_access(const dex::MemberRef& member) const {
  const std::optional<std::uint32_t> owner = find_class(member.owner);
  if (!owner) return std::nullopt;
  const std::optional<std::uint32_t> record =
      search(classes_.at(*owner, members_begin), classes_.at(*owner, members_end),
             std::pair(member.name, member.descriptor), [&](std::uint32_t i) {
               return std::pair(text_at(texts_, members_.at(i, member_name)),
                                text_at(texts_, members_.at(i, member_descriptor)));
             });
  if (!record) return std::nullopt;
  return members_.at(*record, member_flags);
}

}  // namespace capuchin::translate
