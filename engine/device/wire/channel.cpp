#include "device/wire/channel.h"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>

#include "device/device.h"

namespace capuchin {
namespace {

std::size_t transferred(ssize_t count) {
  if (count > 0) return static_cast<std::size_t>(count);
  if (count < 0 && (errno == EINTR || errno == EAGAIN)) return 0;
  throw ChannelClosed();
}

}  // namespace

// One call's use of its patience. It runs out even while the other end sends a byte now and then.
class Channel::Wait {
 public:
  explicit Wait(const Timeout& timeout) : timeout_(timeout) {}

  // Returns the milliseconds after which it wants to be called again.
  int check() {
    const Clock::time_point now = Clock::now();
    if (now >= next_check_) {
      if (timeout_.abandon && timeout_.abandon()) throw Abandoned();
      if (now - start_ > timeout_.limit) throw ChannelBroken("stopped answering");
      next_check_ = now + slice;
    }
    return static_cast<int>(
        std::chrono::ceil<std::chrono::milliseconds>(next_check_ - now).count());
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds slice{500};

  const Timeout& timeout_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_check_ = start_ + slice;
};

Channel::Channel() {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) {
    throw Error(fmt::format("cannot make a socket for a worker: {}", last_system_error()));
  }
  socket_ = private_descriptor(ends[0]);
  far_end_ = private_descriptor(ends[1]);
}

void Channel::send(std::string_view message, const Timeout& timeout) {
  const std::uint32_t length = htonl(static_cast<std::uint32_t>(message.size()));
  std::string framed(reinterpret_cast<const char*>(&length), sizeof length);
  write(framed += message, timeout);
}

void Channel::write(std::string_view bytes, const Timeout& timeout) {
  Wait wait(timeout);
  for (std::string_view left = bytes; !left.empty();) {
    await(POLLOUT, wait);
    left.remove_prefix(
        transferred(::send(socket_.get(), left.data(), left.size(), MSG_NOSIGNAL | MSG_DONTWAIT)));
  }
}

std::string Channel::receive(const Timeout& timeout) {
  Wait wait(timeout);
  std::uint32_t length = 0;
  std::memcpy(&length, read(sizeof length, wait).data(), sizeof length);
  length = ntohl(length);
  if (length > max_message_bytes) throw ChannelBroken("sent garbage");
  return read(length, wait);
}

std::string Channel::read(std::size_t count, const Timeout& timeout) {
  if (count > max_message_bytes) throw ChannelBroken("sent garbage");
  Wait wait(timeout);
  return read(count, wait);
}

std::string Channel::read_some(const Timeout& timeout) {
  Wait wait(timeout);
  await(POLLIN, wait);
  std::string bytes(std::size_t{64} << 10, '\0');
  bytes.resize(static_cast<std::size_t>(
      std::max<ssize_t>(::recv(socket_.get(), bytes.data(), bytes.size(), 0), 0)));
  return bytes;
}

std::string Channel::read_to_end(const Timeout& timeout) {
  std::string all;
  for (std::string part; !(part = read_some(timeout)).empty();) {
    all += part;
    if (all.size() > max_message_bytes) throw ChannelBroken("sent garbage");
  }
  return all;
}

bool Channel::is_readable(int millis) const {
  pollfd ready{.fd = socket_.get(), .events = POLLIN};
  return ::poll(&ready, 1, millis) > 0;
}

void Channel::await(short events, Wait& wait) const {
  pollfd ready{.fd = socket_.get(), .events = events};
  while (::poll(&ready, 1, wait.check()) <= 0) {
  }
}

std::string Channel::read(std::size_t count, Wait& wait) {
  std::string bytes(count, '\0');
  for (std::size_t have = 0; have < count;) {
    await(POLLIN, wait);
    have += transferred(::recv(socket_.get(), &bytes[have], count - have, MSG_DONTWAIT));
  }
  return bytes;
}

}  // namespace capuchin
