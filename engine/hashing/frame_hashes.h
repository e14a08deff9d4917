#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "dex/dex_file.h"
#include "hashing/source_names.h"
#include "model/crash.h"
#include "package/apk.h"

namespace capuchin::hashing {

// Knows a line of an app by the names and strings that it uses, and by how many lines like it come
// before it in its method. Unlike its number, that holds in the next build. Thread-safe.
class FrameHashes {
 public:
  struct Hashes {
    Fingerprint line = 0;
    Fingerprint loop = 0;
  };
  // A line of the source: its class, its method and its number.
  using SourceLine = std::tuple<std::string, std::string, int>;
  using Table = std::map<SourceLine, Hashes>;

  // Both must outlive it. There may be no mapping.
  FrameHashes(const Apk& apk, const Mapping* mapping)
      : apk_(apk), mapping_(mapping), names_(mapping) {}

  // The crash as the source would show it, with the hashes of the APK's frames filled in.
  Crash in_source(Crash crash);

 private:
  struct Family {
    std::vector<std::pair<const dex::DexFile*, std::uint32_t>> classes;
    std::optional<Table> table;
  };

  void list_classes();
  const Table* table_for(const std::string& class_name);
  std::string source_map_of(const std::string& class_name) const;
  std::vector<StackFrame> with_real_lines(std::vector<StackFrame> frames) const;

  const Apk& apk_;
  const Mapping* mapping_;
  std::mutex mutex_;
  SourceNames names_;
  std::vector<dex::DexFile> files_;
  // The classes whose names differ only in the numbers that a compiler gave them.
  std::map<std::string, Family> families_;
};

}  // namespace capuchin::hashing
