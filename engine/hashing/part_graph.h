#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/fingerprint.h"
#include "dex/containers.h"
#include "model/code/build_hashes.h"

namespace capuchin::hashing {

// The methods, classes, resources and files of one build, each with a hash and with the parts whose
// content bears on what it does. A method does not use those that it calls: coverage tells of them.
class PartGraph {
 public:
  // Names a part within its build.
  using Key = Fingerprint;

  // A part may be given in pieces, in any order.
  void add_content(Key part, Fingerprint content) { parts_[part].hash += content; }
  // `used` need not be there. Then it has changed.
  void add_use(Key part, Key used) { parts_[part].uses.push_back(used); }

  BuildHashes hashes() const;

  // Whether the earlier build has these parts and all that they use, with the same content.
  bool is_unchanged(std::span<const Key> roots, const BuildHashes& earlier) const;

 private:
  struct Part {
    Fingerprint hash = 0;
    std::vector<Key> uses;
  };

  absl::flat_hash_map<Key, Part> parts_;
};

}  // namespace capuchin::hashing
