#pragma once

#include <cstddef>

namespace capuchin {

// What a device is wanted for. Workers are all alike, but each job has a phone of its own.
struct DeviceRole {
  std::size_t job = 0;
  bool confirms = false;
};

}  // namespace capuchin
