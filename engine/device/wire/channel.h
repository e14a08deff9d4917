#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <string_view>

#include "base/error.h"
#include "base/file.h"

namespace capuchin {

constexpr std::uint32_t max_message_bytes = 32U << 20;

// How long to wait for the other end.
struct Timeout {
  std::chrono::milliseconds limit;
  std::function<bool()> abandon;  // asked twice a second during a wait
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

// A stream socket, for bytes or for messages that are each preceded by their length. Throws
// ChannelBroken or Abandoned.
class Channel {
 public:
  Channel();
  explicit Channel(Descriptor socket) : socket_(std::move(socket)) {}

  // The end to give to the worker. Close it then, or the worker's death cannot be seen.
  Descriptor take_far_end() { return std::move(far_end_); }

  void send(std::string_view message, const Timeout& timeout);
  std::string receive(const Timeout& timeout);

  void write(std::string_view bytes, const Timeout& timeout);
  std::string read(std::size_t count, const Timeout& timeout);
  // At least one byte; or none, at the end of the stream.
  std::string read_some(const Timeout& timeout);
  std::string read_to_end(const Timeout& timeout);

  // Whether a read would not wait, within that time.
  bool is_readable(int millis = 0) const;

 private:
  class Wait;

  void await(short events, Wait& wait) const;
  std::string read(std::size_t count, Wait& wait);

  Descriptor socket_;
  Descriptor far_end_;
};

}  // namespace capuchin
