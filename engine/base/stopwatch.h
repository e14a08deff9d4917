#pragma once

#include <chrono>

namespace capuchin {

// Wall time since it was made.
class Stopwatch {
 public:
  double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

// Adds its lifetime to a total of seconds, however its scope is left.
class Lap {
 public:
  explicit Lap(double& total) : total_(total) {}
  Lap(const Lap&) = delete;
  Lap& operator=(const Lap&) = delete;
  ~Lap() { total_ += stopwatch_.seconds(); }

 private:
  double& total_;
  Stopwatch stopwatch_;
};

}  // namespace capuchin
