#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "model/events/sequence.h"

namespace capuchin {

// What became of the user's rules, by their names. Thread-safe.
class RuleLog {
 public:
  struct Failure {
    std::string problem;
    Screen screen;
    Sequence prefix;  // to that screen
    std::uint64_t count = 0;
  };

  void note_match(const std::string& rule) {
    const std::scoped_lock lock(mutex_);
    matched_.insert(rule);
  }

  bool has_matched(const std::string& rule) const {
    const std::scoped_lock lock(mutex_);
    return matched_.contains(rule);
  }

  std::set<std::string> matched() const {
    const std::scoped_lock lock(mutex_);
    return matched_;
  }

  // The first is kept, and the rest are counted.
  void note_failure(const std::string& rule, const Failure& failure) {
    const std::scoped_lock lock(mutex_);
    ++failures_.try_emplace(rule, failure).first->second.count;
  }

  std::optional<Failure> failure_of(const std::string& rule) const {
    const std::scoped_lock lock(mutex_);
    const auto found = failures_.find(rule);
    return found == failures_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  mutable std::mutex mutex_;
  std::set<std::string> matched_;
  std::map<std::string, Failure> failures_;
};

}  // namespace capuchin
