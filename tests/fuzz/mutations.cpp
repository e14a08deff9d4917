#include <gtest/gtest.h>

#include <array>

#include "base/random.h"
#include "fuzz/target.h"

namespace capuchin::fuzz {
namespace {

std::string mutated(std::string input, Random& random) {
  constexpr std::array edges{'\0', '\1', '\x7f', '\x80', '\xff', '9', '-', '\n'};
  for (std::size_t left = 1 + random.below(3); left > 0 && !input.empty(); --left) {
    const std::size_t at = random.below(input.size());
    if (random.chance(0.05)) {
      input.erase(at, random.below(32));
    } else if (random.chance(0.05)) {
      input.insert(at, input.substr(random.below(input.size()), random.below(32)));
    } else if (random.chance(0.5)) {
      input[at] = static_cast<char>(input[at] ^ (1 << random.below(8)));
    } else {
      input[at] = random.pick(edges);
    }
  }
  return input;
}

TEST(Mutations, AreReadOrRefused) {
  constexpr int tries = 3000;
  const std::vector<std::string> sound = seeds();
  for (const std::string& seed : sound) ASSERT_NO_THROW(feed(seed));
  Random random(1);
  int accepted = 0;
  for (int count = 0; count < tries; ++count)
    accepted += accepts(mutated(random.pick(sound), random)) ? 1 : 0;
  // Else they stop at the door, or the target looks at nothing.
  EXPECT_GT(accepted, tries / 100);
  EXPECT_LT(accepted, tries);
}

}  // namespace

}  // namespace capuchin::fuzz
