#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <string_view>

#include "base/error.h"
#include "base/file.h"

namespace capuchin {

// How long to wait for a worker.
struct Patience {
  std::chrono::milliseconds limit;
  std::function<bool()> abandon;  // asked now and then while the worker is silent
};

// The other end did not keep to the protocol. The message completes "the worker ...".
class ChannelBroken : public Error {
 public:
  using Error::Error;
};

class ChannelClosed : public ChannelBroken {
 public:
  ChannelClosed() : ChannelBroken("died") {}
};

// Messages on a stream socket, each preceded by its length. Throws ChannelBroken or Abandoned.
class Channel {
 public:
  Channel();

  // The end to give to the worker. Close it then, or the worker's death cannot be seen.
  Descriptor take_far_end() { return std::move(far_end_); }

  void send(std::string_view message, const Patience& patience);
  std::string receive(const Patience& patience);

 private:
  using Deadline = std::chrono::steady_clock::time_point;

  void await(short events, Deadline deadline, const Patience& patience) const;
  std::string read(std::size_t count, Deadline deadline, const Patience& patience);

  Descriptor socket_;
  Descriptor far_end_;
};

}  // namespace capuchin
