#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dex/class_def.h"

namespace capuchin::dex {

// Kotlin numbers the lines of inlined code on from the end of the file. A class's source map, the
// SMAP of JSR 45, says where they come from. What is malformed in it is passed over.
class SourceMap {
 public:
  struct Place {
    std::string class_name;  // dotted
    std::string file;
    int line = 0;
  };

  explicit SourceMap(std::string_view text);

  // Where the line was written, if the map says.
  std::optional<Place> origin_of(int line) const { return origins_.find(line); }
  // Of an inlined line, the call in the class's own file that brought it in.
  std::optional<Place> call_site_of(int line) const { return call_sites_.find(line); }

 private:
  struct Stratum {
    struct File {
      int id = 0;
      std::string name;
      std::string class_name;
    };

    struct Range {
      int input = 0;
      int file = 0;
      int repeats = 1;
      int output = 0;
      int step = 1;
    };

    void read_range(std::string_view text);
    std::optional<Place> find(int line) const;

    std::vector<File> files;
    std::vector<Range> ranges;
  };

  Stratum origins_;
  Stratum call_sites_;
};

// In UTF-8. Empty if the class has none.
std::string source_map_text(const ClassDef& definition);

}  // namespace capuchin::dex
