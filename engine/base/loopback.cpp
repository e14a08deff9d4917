#include "base/loopback.h"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

#include "base/error.h"

namespace capuchin {
namespace {

void switch_on(const Descriptor& socket, int level, int option) {
  const int on = 1;
  ::setsockopt(socket.get(), level, option, &on, sizeof on);
}

Descriptor without_delay(int fd) {
  if (fd < 0) throw Error(fmt::format("cannot make a socket: {}", last_system_error()));
  Descriptor socket = private_descriptor(fd);
  switch_on(socket, IPPROTO_TCP, TCP_NODELAY);
  return socket;
}

sockaddr_in address_of(std::uint16_t port) {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = htons(port);
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  return address;
}

}  // namespace

Descriptor connect_to_loopback(std::uint16_t port) {
  Descriptor socket = without_delay(::socket(AF_INET, SOCK_STREAM, 0));
  const sockaddr_in address = address_of(port);
  if (::connect(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
    return {};
  return socket;
}

LoopbackListener::LoopbackListener(std::uint16_t port)
    : socket_(without_delay(::socket(AF_INET, SOCK_STREAM, 0))) {
  switch_on(socket_, SOL_SOCKET, SO_REUSEADDR);
  sockaddr_in address = address_of(port);
  auto* any = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  if (::bind(socket_.get(), any, size) != 0 || ::listen(socket_.get(), SOMAXCONN) != 0 ||
      ::getsockname(socket_.get(), any, &size) != 0)
    throw Error(fmt::format("cannot listen on port {}: {}", port, last_system_error()));
  port_ = ntohs(address.sin_port);
}

Descriptor LoopbackListener::accept(int millis) {
  pollfd ready{.fd = socket_.get(), .events = POLLIN};
  const int fd = ::poll(&ready, 1, millis) > 0 ? ::accept(socket_.get(), nullptr, nullptr) : -1;
  return fd < 0 ? Descriptor() : without_delay(fd);
}

}  // namespace capuchin
