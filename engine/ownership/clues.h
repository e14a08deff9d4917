#pragma once

#include <span>
#include <string>
#include <vector>

#include "dex/code/instruction.h"
#include "ownership/own_resources.h"

namespace capuchin::ownership {

// What the constants in some code say of its author.
struct Clues {
  int own_names = 0;      // strings with the app's package in them
  int own_resources = 0;  // as in ResourceOwner
  int likely_resources = 0;
  int library_resources = 0;
  int foreign_texts = 0;  // in other letters than English has
  int texts = 0;          // words for a person, other than an exception's message
  int words = 0;          // single ones, which may be keys
  int addresses = 0;      // of web sites
  int library_names = 0;  // strings with a known library's package in them
  int complaints = 0;     // messages for programmers
};

class ClueFinder {
 public:
  // `packages` are the app's own, and must outlive it.
  ClueFinder(const Apk& apk, const std::vector<std::string>& packages)
      : packages_(packages), resources_(resource_owners(apk)) {}

  // Of the first instruction. The others are those that follow it in its method.
  void add(std::span<const dex::DecodedInstruction> code, Clues& clues) const;

 private:
  void add_string(std::span<const dex::DecodedInstruction> code, Clues& clues) const;

  const std::vector<std::string>& packages_;
  ResourceOwners resources_;
};

}  // namespace capuchin::ownership
