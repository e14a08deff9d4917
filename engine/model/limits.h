#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "base/text.h"
#include "model/limit_kind.h"

namespace capuchin {

// How often the runtime fell short of a phone, and in what.
class Limits {
 public:
  using Counts = std::map<std::string, std::uint64_t>;

  void add(LimitKind kind, std::string_view detail = {}) { add(limit_text(kind, detail)); }

  // For a text that a worker, a lost device or a saved run has given.
  void add(const std::string& what, std::uint64_t count = 1) {
    add_to(counts_, what, count, "other limits");
  }

  // A call of the app to a system service that got an empty answer. Most do no harm.
  void add_unanswered(const std::string& call, std::uint64_t count) {
    add_to(unanswered_, call, count, "other calls");
  }

  void add(const Limits& others) {
    for (const auto& [what, count] : others.counts_) add(what, count);
    for (const auto& [call, count] : others.unanswered_) add_unanswered(call, count);
  }

  const Counts& counts() const { return counts_; }
  const Counts& unanswered() const { return unanswered_; }

 private:
  // Names come from the app, so there may be no end to them.
  static void add_to(Counts& counts, const std::string& what, std::uint64_t count,
                     const char* others) {
    constexpr std::size_t max_kinds = 200;
    constexpr std::size_t max_name = 300;
    const std::string name(text_prefix(what, max_name));
    const bool has_room = counts.size() < max_kinds || counts.contains(name);
    counts[has_room ? name : others] += count;
  }

  Counts counts_;
  Counts unanswered_;
};

// How much of the app the limits kept from being tested.
struct OutOfReach {
  std::set<std::string> activities;  // in which a limit was met
  std::uint64_t events = 0;          // that a limit cut short
};

}  // namespace capuchin
