#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "base/random.h"
#include "model/code/intent_map.h"
#include "search/intent_log.h"

namespace capuchin {

// Decides which activity to enter next, and with what: Delm's Algorithm 2.
class ActivitySelector {
 public:
  struct Visit {
    std::string activity;
    Intent intent;
    std::size_t backs = 0;  // to take first, down to the activity that it is a neighbour of
    bool is_new = true;
  };

  // `stack` holds the activities that are open, the one in front last. Empty if the app has none.
  std::optional<Visit> next(const IntentMap& map, const IntentLog& log,
                            std::span<const std::string> stack, Random& random);

  // It led to a login, so the others go first.
  void put_off(const std::string& activity) { ++records_[activity].times_put_off; }

  // Intents are sent no more to a component once a few in a row have ended in known crashes.
  // A lost device costs so much that it counts twice.
  void note_outcome(const std::string& component, bool was_futile, bool was_lost = false);
  bool is_futile(const std::string& component) {
    return records_[component].futile_tries >= max_futile_tries;
  }

  void fields(auto& list) { list(1, records_); }

 private:
  static constexpr int max_futile_tries = 4;

  struct Stats {
    std::size_t tries = 0;
    std::size_t times_put_off = 0;
    int futile_tries = 0;

    void fields(auto& list) {
      list(1, tries);
      list(2, times_put_off);
      list(3, futile_tries);
    }
  };

  Visit visit_at(const EntryPoint& entry_point, const IntentLog& log);

  std::map<std::string, Stats> records_;
};

}  // namespace capuchin
