#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "model/sequence.h"

namespace capuchin {

// A sequence whose last event took a path that no other had taken there.
struct Explored {
  std::shared_ptr<const Sequence> start;
  std::vector<Event> events;  // after those of the start
  std::vector<std::string> writes;
};

// What `concolic` has done.
struct SearchTally {
  struct Length {
    std::uint64_t sequences = 0;
    std::uint64_t read_only = 0;  // of those
  };

  std::vector<Length> lengths;  // from 1
  std::uint64_t questions = 0;
  std::uint64_t unsolved = 0;     // questions with neither an answer nor a proof that there is none
  std::uint64_t divergences = 0;  // answers that did not lead where they should
  std::uint64_t cut = 0;          // places with more decisions or paths than are followed
  bool finished = false;
  std::vector<Explored> explored;  // the first of them
};

}  // namespace capuchin
