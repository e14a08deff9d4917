#pragma once

#include <span>
#include <string>
#include <vector>

#include "dex/dex_file.h"
#include "package/apk.h"

namespace capuchin::dex {

// The bytes of classes.dex, classes2.dex and so on.
std::vector<ByteView> images_of(const Apk& apk);

// The dex files in all the images, in the order in which Android looks for a class.
std::vector<DexFile> read_files(std::span<const ByteView> images);

// Dotted, and in the same order.
std::vector<std::string> class_names(std::span<const DexFile> files);

}  // namespace capuchin::dex
