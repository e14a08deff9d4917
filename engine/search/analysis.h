#pragma once

#include <chrono>
#include <functional>
#include <future>

#include "model/code/callback_map.h"
#include "model/code/intent_map.h"

namespace capuchin {

// Of the app's code, in the background. A future is not valid if no strategy asked for it.
struct Analysis {
  struct Wanted {
    bool intents = false;
    bool callbacks = false;
  };

  IntentMap declared;  // what the manifest tells at once
  std::shared_future<IntentMap> intents;
  std::shared_future<CallbackMap> callbacks;
  std::function<void()> begin;  // a short run may never need it; may be empty
  std::function<bool()> stop;   // ends a wait for the result; may be empty
  bool must_repeat = false;     // it is waited for, rather than taken up when it is ready

  // Null until a strategy has had so many events, whether or not the result was cached.
  template <typename Result>
  const Result* result_of(const std::shared_future<Result>& part, std::size_t events) const {
    constexpr std::size_t head_start = 150;
    if (begin) begin();
    if (!part.valid() || events < head_start) return nullptr;
    const std::chrono::milliseconds timeout(must_repeat ? 100 : 0);
    while (part.wait_for(timeout) == std::future_status::timeout) {
      if (!must_repeat || (stop && stop())) return nullptr;
    }
    return &part.get();
  }
};

}  // namespace capuchin
