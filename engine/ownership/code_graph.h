#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "dex/hierarchy.h"
#include "ownership/clues.h"
#include "ownership/pieces.h"

namespace capuchin::ownership {

// An app's code as pieces, classes and variants of merged classes, and which of them uses which.
// All three are nodes, numbered from 0; a class's number is its index in the hierarchy.
struct CodeGraph {
  using Node = std::uint32_t;

  struct Piece {
    Node node = 0;
    Node owner = 0;
    const dex::MethodDef* method = nullptr;
    std::uint32_t first_address = 0;
    std::uint32_t last_address = 0;
    std::uint32_t size = 0;  // in instructions
    std::vector<Variant> variants;
    Clues clues;
  };

  struct Use {
    enum class Kind : std::uint8_t {
      calls,    // or reads what that piece of an initialiser has set
      makes,    // an object of the class or variant
      names,    // the class, or a member that has no code
      extends,  // or implements
    };

    Node user = 0;
    Node used = 0;
    Kind kind = Kind::calls;

    auto operator<=>(const Use&) const = default;
  };

  Node node_count = 0;
  std::vector<Piece> pieces;                      // those of a method in a row
  std::vector<std::map<Variant, Node>> variants;  // by class; empty if it shows no merging
  std::vector<Use> uses;                          // each once
};

// It points into the hierarchy.
CodeGraph graph_of(const dex::Hierarchy& hierarchy, const ClueFinder& finder);

}  // namespace capuchin::ownership
