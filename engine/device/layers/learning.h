#pragma once

#include <cstdint>
#include <memory>
#include <mutex>

#include "device/device.h"
#include "internet/internet.h"

namespace capuchin {

// What the devices of a run have learnt together.
struct SharedAnswerModel {
  std::mutex mutex;
  AnswerModel model;
  std::uint64_t version = 0;
};

// Runs the servers of `internet`, which is the device's. When the app shows that an invented answer
// does not suit it, this mends the answer and takes the steps again, so the caller sees only the
// run with the answers that have got the app furthest. A device that does not `teach` keeps what it
// learns to itself.
std::unique_ptr<Device> with_learning(std::unique_ptr<Device> device,
                                      std::shared_ptr<SimulatedInternet> internet,
                                      std::shared_ptr<SharedAnswerModel> shared, bool teaches);

}  // namespace capuchin
