#include "dex/files.h"

#include <algorithm>
#include <iterator>

#include "dex/descriptor.h"

namespace capuchin::dex {

std::vector<ByteView> images_of(const Apk& apk) {
  std::vector<ByteView> images;
  images.reserve(apk.dex.size());
  for (const DexImage& image : apk.dex) images.emplace_back(image.bytes);
  return images;
}

std::vector<DexFile> read_files(std::span<const ByteView> images) {
  std::vector<DexFile> files;
  for (const ByteView image : images)
    std::ranges::move(DexFile::read_all(image), std::back_inserter(files));
  return files;
}

std::vector<std::string> class_names(std::span<const DexFile> files) {
  std::vector<std::string> names;
  for (const DexFile& file : files) {
    for (std::uint32_t index = 0; index < file.class_count(); ++index)
      names.push_back(java_name(file.class_descriptor(index)));
  }
  return names;
}

}  // namespace capuchin::dex
