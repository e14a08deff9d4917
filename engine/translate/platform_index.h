#pragma once

#include <filesystem>

#include "base/file.h"
#include "dex/hierarchy.h"
#include "translate/files/records.h"

namespace capuchin::translate {

// The classes of Android's boot class path, with their public and protected members. The program in
// android/index writes the file, and describes it.
class PlatformIndex : public dex::ClassSource {
 public:
  explicit PlatformIndex(const std::filesystem::path& path);

  ByteView bytes() const { return file_.bytes(); }

  std::optional<dex::ClassHeader> header(std::string_view type) const override;
  std::optional<std::uint32_t> member_access(const dex::MemberRef& member) const override;

 private:
  std::optional<std::uint32_t> find_class(std::string_view type) const;

  MappedFile file_;
  Records classes_, interfaces_, members_;
  ByteView texts_;
  dex::TextMap<std::uint32_t> record_of_;
};

}  // namespace capuchin::translate
