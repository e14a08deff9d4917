#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "base/text.h"

namespace capuchin {

// How often the runtime fell short of a phone, and in what.
class Limits {
 public:
  void add(const std::string& what, std::uint64_t count = 1) {
    // Names come from the app, so there may be no end to them.
    constexpr std::size_t max_kinds = 200;
    constexpr std::size_t max_name = 300;
    const std::string name(text_prefix(what, max_name));
    const bool has_room = counts_.size() < max_kinds || counts_.contains(name);
    counts_[has_room ? name : "other limits"] += count;
  }

  void add(const Limits& others) {
    for (const auto& [what, count] : others.counts_) add(what, count);
  }

  const std::map<std::string, std::uint64_t>& counts() const { return counts_; }

 private:
  std::map<std::string, std::uint64_t> counts_;
};

// How much of the app the limits kept from being tested.
struct OutOfReach {
  std::set<std::string> activities;  // in which a limit was met
  std::uint64_t events = 0;          // that a limit cut short
};

}  // namespace capuchin
