#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/bytes.h"
#include "base/file.h"
#include "model/code/coverage.h"
#include "translate/files/records.h"

namespace capuchin::translate {

// The indices from `begin` up to, but without, `end`.
struct IndexRange {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

struct ProbedClass {
  std::string_view name;         // "org.example.Main$1"
  std::string_view source_file;  // Empty when the app does not say.
  std::string_view source_map;   // As for dex::SourceMap. Empty when there is none.
  IndexRange methods;
};

struct ProbedMethod {
  std::uint32_t class_index = 0;
  std::string_view name;
  std::string_view descriptor;
  bool is_bridge = false;  // A compiler added it, to pass a call on to another method.
  IndexRange probes;       // Never empty. The first is hit when the method is entered.
};

// A probe marks a block, one outcome of an `if` or a `switch`, or both.
struct Probe {
  std::uint32_t method_index = 0;
  bool is_block = false;
  bool is_branch = false;
  std::uint32_t address = 0;      // Of the block's first instruction, else of the `if` or `switch`.
  std::uint32_t branch_line = 0;  // Of the `if` or `switch`; without lines, its address.
  std::vector<std::uint32_t> lines;  // Of the block; none without debug information.
};

// What the numbers that translated code passes to Probes.hit stand for. They run from 0 to
// probe_count() - 1. The file is mapped, not parsed. Text is UTF-8 and lives as long as the table.
class ProbeTable {
 public:
  explicit ProbeTable(const std::filesystem::path& path);

  std::uint32_t class_count() const { return classes_.size(); }
  std::uint32_t method_count() const { return methods_.size(); }
  std::uint32_t probe_count() const { return probes_.size(); }
  ByteView bytes() const { return file_.bytes(); }

  ProbedClass class_at(std::uint32_t index) const;
  ProbedMethod method_at(std::uint32_t index) const;
  Probe probe_at(std::uint32_t index) const;

  // Appends those of a class. `hits` has a byte for each probe, which is not zero if it was hit.
  void add_marks(std::uint32_t class_index, ByteView hits, Marks& marks) const;

 private:
  MappedFile file_;
  Records classes_, methods_, probes_, lines_;
  ByteView texts_;
};

// Builds the file of a ProbeTable. Methods belong to the class that was added last.
class ProbeTableWriter {
 public:
  void add_class(std::string_view name, std::string_view source_file, std::string_view source_map);
  void add_method(std::string_view name, std::string_view descriptor, bool is_bridge,
                  const std::vector<Probe>& probes);

  std::uint32_t probe_count() const;
  std::string bytes() const;

 private:
  std::uint32_t add_text(std::string_view text);

  std::vector<std::uint32_t> classes_, methods_, probes_, lines_;
  std::string texts_;
};

}  // namespace capuchin::translate
