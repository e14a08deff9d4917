#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "device/device.h"
#include "execute/trace.h"

namespace capuchin {

// What exploring has seen of how the app's activities are entered. Thread-safe.
class IntentLog {
 public:
  // `trace` led from the activity `before`, which may be empty, to what was seen.
  void add(const std::string& before, const Observation& seen, const Trace& trace);

  bool has_visited(const std::string& activity) const;
  // Whether the app itself went from one to the other.
  bool has_edge(const std::string& from, const std::string& to) const;
  std::vector<Intent> sent_to(const std::string& component) const;
  std::vector<Extra> missed_by(const std::string& component) const;
  // The shortest that needs no intent.
  std::optional<Sequence> users_way_to(const std::string& activity) const;

  void fields(auto& list) {
    const std::scoped_lock lock(mutex_);
    list(1, records_);
  }

 private:
  struct Stats {
    bool visited = false;
    std::set<std::string> predecessors;
    std::vector<Intent> sent;
    std::vector<Extra> missed;
    std::optional<Sequence> users_way;

    void fields(auto& list) {
      list(1, visited);
      list(2, predecessors);
      list(3, sent);
      list(4, missed);
      list(5, users_way);
    }
  };

  Stats record_of(const std::string& name) const;

  mutable std::mutex mutex_;
  std::map<std::string, Stats> records_;
};

}  // namespace capuchin
