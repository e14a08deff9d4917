#pragma once

#include <cstdint>

#include "base/file.h"

namespace capuchin {

// Holds no descriptor if nothing listens there.
Descriptor connect_to_loopback(std::uint16_t port);

// Only this machine can reach it. Port 0 is any that is free. Throws Error.
class LoopbackListener {
 public:
  explicit LoopbackListener(std::uint16_t port);

  std::uint16_t port() const { return port_; }

  // Holds no descriptor if nobody has called in that time.
  Descriptor accept(int millis);

 private:
  Descriptor socket_;
  std::uint16_t port_ = 0;
};

}  // namespace capuchin
