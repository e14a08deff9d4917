#pragma once

#include <deque>
#include <mutex>
#include <optional>
#include <set>

#include "execute/trace_fields.h"

namespace capuchin {

// Prefixes that wait for an episode to follow them, the oldest first. Thread-safe.
class PrefixQueue {
 public:
  struct Item {
    Fingerprint key = 0;  // names what the prefix leads to
    Trace prefix;
    bool was_missed = false;  // an episode has followed it, and did not arrive

    void fields(auto& list) {
      list(1, key);
      list(2, prefix);
      list(3, was_missed);
    }
  };

  explicit PrefixQueue(std::size_t capacity) : capacity_(capacity) {}

  // Does nothing if the queue is full, or if the same steps are waiting.
  void add(Trace prefix);
  // Queues each key only once. While a key waits, a shorter prefix replaces the one that it has.
  void add_once(Fingerprint key, const Trace& prefix);
  // These keys need no visit, now or later.
  void close(const std::set<Fingerprint>& keys);
  // The oldest that starts like `start`, and has at least `least_length` events.
  std::optional<Item> take(const Sequence& start, std::size_t least_length = 0);
  // Gives an item that was not reached one more turn, after the others.
  void retry(Item item);
  bool empty();

  void fields(auto& list) {
    const std::scoped_lock lock(mutex_);
    list(1, known_);
    list(2, waiting_);
  }

 private:
  std::size_t capacity_;
  std::mutex mutex_;
  std::set<Fingerprint> known_;
  std::deque<Item> waiting_;
};

}  // namespace capuchin
