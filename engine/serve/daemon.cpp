#include "serve/daemon.h"

#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <future>
#include <iostream>
#include <list>

#include "base/text.h"
#include "device/adb/client/packets.h"
#include "serve/interpreter.h"
#include "serve/services.h"

namespace capuchin::serve {
namespace {

constexpr std::array features{"cmd", "shell_v2"};
constexpr std::uint32_t version = 0x01000001;
constexpr std::size_t max_streams = 256;
constexpr int pause_millis = 100;

// Threads that are waited for when this ends.
class Tasks {
 public:
  template <typename Work>
  void add(Work work) {
    std::erase_if(running_, [](const auto& task) {
      return task.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    running_.push_back(std::async(std::launch::async, [own = std::move(work)]() mutable {
      try {
        // It ends here, and its socket with it.
        Work(std::move(own))();
      } catch (const ChannelClosed&) {
        return;  // as every client may
      } catch (const Abandoned&) {
        return;
      } catch (const std::exception& error) {
        std::cerr << printable(fmt::format("A stream has ended: {}", error.what())) << '\n';
      }
    }));
  }

 private:
  std::list<std::future<void>> running_;
};

// One client. Each of its streams is served by a thread, at the far end of a socket pair.
class Connection {
 public:
  Connection(Descriptor socket, const Service& service)
      : descriptor_(socket.get()),
        channel_(std::move(socket)),
        service_(service),
        timeout_{std::chrono::minutes(1), service.is_over} {}

  void run() {
    while (!service_.is_over()) {
      std::vector<pollfd> watched{{.fd = descriptor_, .events = POLLIN}};
      std::vector<std::uint32_t> ids;
      for (const auto& [id, stream] : streams_) {
        const int events =
            (stream.may_send ? POLLIN : 0) | (stream.unwritten.empty() ? 0 : POLLOUT);
        watched.push_back(
            {.fd = events == 0 ? -1 : stream.socket.get(), .events = static_cast<short>(events)});
        ids.push_back(id);
      }
      if (::poll(watched.data(), watched.size(), pause_millis) <= 0) continue;
      for (std::size_t index = 0; index < ids.size(); ++index) {
        if (watched[index + 1].revents != 0) pump(ids[index]);
      }
      if (watched.front().revents != 0) answer(read_transport_packet(channel_, timeout_));
    }
  }

 private:
  struct Stream {
    std::uint32_t remote = 0;
    Descriptor socket;
    std::string unwritten;  // the client gets its OKAY once this is empty
    bool may_send = true;   // it has had ours
  };

  void send(const TransportPacket& packet) { channel_.write(bytes_of(packet), timeout_); }

  void answer(const TransportPacket& packet) {
    const auto found = streams_.find(packet.second);
    if (packet.command == "CNXN") {
      greet(packet.second);
    } else if (packet.command == "OPEN") {
      open(packet.first, packet.payload.substr(0, packet.payload.find('\0')));
    } else if (found == streams_.end()) {
      return;
    } else if (packet.command == "OKAY") {
      found->second.may_send = true;
    } else if (packet.command == "WRTE" && found->second.unwritten.empty()) {
      found->second.unwritten = packet.payload;
      if (packet.payload.empty()) send({"OKAY", found->first, found->second.remote});
    } else {
      streams_.erase(found);
    }
  }

  void greet(std::uint32_t clients_payload) {
    payload_ = std::clamp<std::uint32_t>(clients_payload, 1, max_payload);
    std::vector<std::string> offered(features.begin(), features.end());
    std::erase_if(offered,
                  [this](const std::string& name) { return service_.without.contains(name); });
    send({"CNXN", version, max_payload,
          fmt::format("device::ro.product.name=capuchin;ro.product.model=Capuchin;ro.product."
                      "device=capuchin;features={}",
                      fmt::join(offered, ","))});
  }

  void open(std::uint32_t remote, const std::string& name) {
    std::function<void(Channel&)> serve = service_named(name, service_);
    if (!serve || streams_.size() >= max_streams) {
      send({"CLSE", 0, remote});
      return;
    }
    Channel channel;
    streams_.emplace(++last_id_, Stream{remote, channel.take_far_end()});
    send({"OKAY", last_id_, remote});
    tasks_.add([own = std::move(channel), serve = std::move(serve)]() mutable { serve(own); });
  }

  void pump(std::uint32_t id) {
    Stream& stream = streams_.at(id);
    if (!stream.unwritten.empty()) {
      const ssize_t count = ::send(stream.socket.get(), stream.unwritten.data(),
                                   stream.unwritten.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
      // A service that has ended wants no more, but its last words are still to be passed on.
      stream.unwritten.erase(0, count >= 0        ? static_cast<std::size_t>(count)
                                : errno == EAGAIN ? 0
                                                  : std::string::npos);
      if (stream.unwritten.empty()) send({"OKAY", id, stream.remote});
    }
    if (!stream.may_send) return;
    std::string bytes(payload_, '\0');
    const ssize_t count = ::recv(stream.socket.get(), bytes.data(), bytes.size(), MSG_DONTWAIT);
    if (count > 0) {
      stream.may_send = false;
      send({"WRTE", id, stream.remote, bytes.substr(0, static_cast<std::size_t>(count))});
    } else if (count == 0 || errno != EAGAIN) {
      send({"CLSE", id, stream.remote});
      streams_.erase(id);
    }
  }

  int descriptor_;
  Channel channel_;
  const Service& service_;
  Timeout timeout_;
  std::uint32_t payload_ = max_payload;
  std::uint32_t last_id_ = 0;
  Tasks tasks_;  // which end when their streams have
  std::map<std::uint32_t, Stream> streams_;
};

}  // namespace

void check_parts(const std::set<std::string>& names) {
  std::set<std::string> known(features.begin(), features.end());
  for (const auto& [name, command] : all_commands()) known.insert(name);
  for (const std::string& name : names) {
    if (!known.contains(name))
      throw BadInput(
          fmt::format("--without must be one of {}, not \"{}\"", fmt::join(known, ", "), name));
  }
}

void run_daemon(LoopbackListener& listener, const Service& service) {
  Tasks connections;
  while (!service.is_over()) {
    if (Descriptor socket = listener.accept(pause_millis))
      connections.add([own = std::move(socket), &service]() mutable {
        Connection(std::move(own), service).run();
      });
  }
}

}  // namespace capuchin::serve
