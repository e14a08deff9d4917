#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "model/events/sequence.h"

namespace capuchin {

// What a strategy tells of its work. report.json has it under the strategy's name.
struct Statistics {
  using Counts = std::map<std::string, std::uint64_t>;

  Counts counts;
  std::map<std::string, bool> flags;
  std::map<std::string, std::vector<Counts>> tables;

  std::uint64_t count(const std::string& name) const {
    return counts.contains(name) ? counts.at(name) : 0;
  }

  // Takes in another run's. Counts are summed, row by row, and a flag holds if it does in both.
  void add(const Statistics& other) {
    for (const auto& [name, count] : other.counts) counts[name] += count;
    for (const auto& [name, holds] : other.flags)
      flags.try_emplace(name, true).first->second &= holds;
    for (const auto& [name, rows] : other.tables) {
      std::vector<Counts>& sums = tables[name];
      sums.resize(std::max(sums.size(), rows.size()));
      for (std::size_t row = 0; row < rows.size(); ++row) {
        for (const auto& [column, count] : rows[row]) sums[row][column] += count;
      }
    }
  }
};

// A sequence that a strategy lists in explored.jsonl, with what its last event has written.
struct Explored {
  std::shared_ptr<const Sequence> start;
  std::vector<Event> events;  // after those of the start
  std::vector<std::string> writes;
};

}  // namespace capuchin
