#pragma once

#include <condition_variable>
#include <cstddef>
#include <mutex>

namespace capuchin::translate {

// Lets the calls of for_each_index do one step of their work in the order of their indices.
// Every call must make its Turn before it does anything that can throw.
class Turns {
 public:
  class Turn {
   public:
    Turn(Turns& turns, std::size_t index) : turns_(turns), index_(index) {}
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    // A call that failed must not keep the later ones waiting.
    ~Turn() {
      if (!taken_) take([] {});
    }

    // Runs `step` once all lower indices have had their turns.
    template <typename Step>
    void take(Step step) {
      std::unique_lock lock(turns_.mutex_);
      turns_.moved_on_.wait(lock, [&] { return turns_.next_ == index_; });
      taken_ = true;
      ++turns_.next_;
      turns_.moved_on_.notify_all();
      step();
    }

   private:
    Turns& turns_;
    std::size_t index_;
    bool taken_ = false;
  };

 private:
  std::mutex mutex_;
  std::condition_variable moved_on_;
  std::size_t next_ = 0;
};

}  // namespace capuchin::translate
