#pragma once

#include <array>
#include <map>
#include <optional>

#include "dex/code/instruction.h"
#include "translate/classfile/assembler.h"

namespace capuchin::translate {

// The arrays in which a method that is written in parts keeps its registers, one for each kind.
// Element 0 of each is for a result or an exception.
class Frame {
 public:
  // For each kind, the elements that registers have been given so far. All parts share it.
  using Layout = std::array<std::map<dex::Register, int>, all_kinds.size()>;

  // Takes the next local variables for the arrays.
  Frame(Assembler& out, Layout& layout);

  // With room for all of the layout.
  void make_arrays();
  void push_arrays();

  void load(dex::Register where, Kind kind) { fetch(kind, element_of(where, kind)); }
  void store(dex::Register where, Kind kind) { save(kind, element_of(where, kind)); }
  void load_result(Kind kind) { fetch(kind, 0); }
  void store_result(Kind kind) { save(kind, 0); }
  bool has(dex::Register where, Kind kind) const {
    return layout_[static_cast<int>(kind)].contains(where);
  }

 private:
  int element_of(dex::Register where, Kind kind);
  void fetch(Kind kind, int element);
  void save(Kind kind, int element);

  Assembler& out_;
  Layout& layout_;
  std::array<Assembler::Local, all_kinds.size()> arrays_{};
  std::array<std::optional<Assembler::Local>, all_kinds.size()> spares_;
};

}  // namespace capuchin::translate
