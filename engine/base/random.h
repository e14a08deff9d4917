#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <numeric>
#include <random>
#include <span>

namespace capuchin {

// Gives the same choices for a seed everywhere. The standard fixes the engine's output but not
// that of its distributions, so those are ours.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  // In [0, bound).
  std::size_t below(std::size_t bound) { return engine_() % bound; }

  // In [low, high].
  int between(int low, int high) {
    return low + static_cast<int>(below(static_cast<std::size_t>(high - low) + 1));
  }

  // In [0, 1).
  double fraction() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }

  bool chance(double probability) { return fraction() < probability; }

  template <typename Range>
  const auto& pick(const Range& range) {
    return range[below(std::size(range))];
  }

  // An index, each as likely as its weight.
  std::size_t weighted(std::span<const double> weights) {
    double left = fraction() * std::accumulate(weights.begin(), weights.end(), 0.0);
    for (std::size_t index = 0; index + 1 < weights.size(); ++index) {
      left -= weights[index];
      if (left < 0) return index;
    }
    return weights.size() - 1;
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace capuchin
