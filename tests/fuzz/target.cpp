#include "fuzz/target.h"

#include <cstdlib>
#include <iostream>

#include "base/error.h"

namespace capuchin::fuzz {

void require(bool holds, std::string_view what) {
  if (holds) return;
  std::cerr << "it does not hold that " << what << '\n';
  std::abort();
}

bool accepts(std::string_view input) {
  try {
    feed(input);
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace capuchin::fuzz
