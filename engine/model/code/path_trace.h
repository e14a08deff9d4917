#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace capuchin {

// Asks for a PathTrace of one event.
struct TraceRequest {
  std::uint32_t event = 1;  // from 1; its inputs carry that number, also into later events
  bool writes = false;
};

// What the app and Android did with the inputs during one event.
struct PathTrace {
  // The operation is empty for a constant, and `x`, `y` or `text` for an input, whose operands are
  // its event's number and the frame of its gesture. Else it is the JVM's name of an instruction,
  // or that of a method of the library.
  struct Term {
    std::string operation;
    std::vector<std::uint32_t> operands;  // earlier terms
    std::variant<bool, std::int32_t, std::int64_t, float, double, std::string> value;
  };

  // The code went on as it did because the term had its value.
  struct Decision {
    std::uint64_t site = 0;
    std::uint32_t term = 0;
    bool in_apk = false;
    bool many = false;  // each value is a way of its own, as with an index
  };

  std::vector<Term> terms;
  std::vector<Decision> decisions;
  std::vector<std::string> writes;  // the fields that have changed, and the like
  bool stored_input = false;        // the app has kept one, even if that changed no value
  bool incomplete = false;          // the same events would tell more after the next install
  bool cut = false;                 // there were more decisions
};

}  // namespace capuchin
