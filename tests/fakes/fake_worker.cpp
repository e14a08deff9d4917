// Stands in for the JVM. The text that it is asked to type is an order, such as "die" or
// "read PATH", and it gives its reply as the name of the activity in front.
#include <arpa/inet.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <future>
#include <iostream>
#include <optional>
#include <string>

#include "worker.pb.h"

namespace {

namespace protocol = capuchin::protocol;

constexpr int channel = 3;

void send_bytes(const std::string& bytes) { ::send(channel, bytes.data(), bytes.size(), 0); }

void send_message(const std::string& message) {
  const std::uint32_t length = htonl(static_cast<std::uint32_t>(message.size()));
  send_bytes(std::string(reinterpret_cast<const char*>(&length), sizeof length) + message);
}

std::optional<protocol::Request> receive() {
  std::uint32_t length = 0;
  if (::recv(channel, &length, sizeof length, MSG_WAITALL) <= 0) return std::nullopt;
  std::string message(ntohl(length), '\0');
  ::recv(channel, message.data(), message.size(), MSG_WAITALL);
  protocol::Request request;
  request.ParseFromString(message);
  return request;
}

[[noreturn]] void hang() {
  while (true) ::pause();
}

void misbehave(const std::string& order, protocol::Response& response) {
  if (order == "die") {
    std::cerr << "Out of luck\n\tat some.Frame\n";
    std::_Exit(7);
  }
  if (order == "hang") hang();
  if (order == "answer, then hang") {
    send_message("");
    hang();
  }
  if (order == "dribble") {
    send_bytes(std::string("\0\1\0\0", 4));
    for (;; ::usleep(100'000)) send_bytes("x");
  }
  if (order == "endless length") send_bytes("\xff\xff\xff\xff");
  if (order == "no protobuf") send_message("\xff\xff\xff");
  if (order == "looped tree") response.mutable_screen()->add_windows()->add_nodes()->set_parent(0);
  if (order == "deep tree" || order == "wide tree") {
    protocol::Window& window = *response.mutable_screen()->add_windows();
    const bool is_deep = order == "deep tree";
    for (int index = 0; index < (is_deep ? 257 : 10'001); ++index)
      window.add_nodes()->set_parent(is_deep ? index - 1 : -1);
  }
  if (order == "empty crash") response.mutable_crash();
  if (order == "grow") response.set_worn_out(true);
  if (order == "fail") response.set_failure("no luck\n\tat some.Frame");
  if (order == "limit") {
    response.mutable_crash()->add_chain()->set_class_name("java.lang.UnsatisfiedLinkError");
    response.mutable_crash()->set_limit("native library libfoo.so");
  }
  if (order == "chatter") {
    for (int line = 0; line < 10'000; ++line) std::cerr << std::string(1000, 'x') + "\n";
    std::cerr << "\x1b[2Jthe end\n";
  }
}

bool can_fork() {
  const pid_t child = ::fork();
  if (child == 0) std::_Exit(0);
  return child > 0;
}

bool can_map(const std::string& megabytes, int kind) {
  return ::mmap(nullptr, std::stoul(megabytes) << 20, PROT_READ | PROT_WRITE,
                kind | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0) != MAP_FAILED;
}

std::string reply(const std::string& order, const protocol::Boot& boot) {
  const std::string verb = order.substr(0, order.find(' '));
  std::string object = order.substr(order.find(' ') + 1);
  if (object == "APK") object = boot.apk();
  if (verb == "pid") return std::to_string(::getpid());
  if (verb == "root") return boot.root();
  if (verb == "cover") std::fstream(boot.coverage()).seekp(std::stoi(object)).put(1);
  if (verb == "resize")
    return ::truncate(boot.coverage().c_str(), std::stol(object)) == 0 ? "yes" : "no";
  if (verb == "fork") return can_fork() ? "yes" : "no";
  if (verb == "thread") return std::async(std::launch::async, [] { return "yes"; }).get();
  if (verb == "private") return can_map(object, MAP_PRIVATE) ? "yes" : "no";
  if (verb == "shared") return can_map(object, MAP_SHARED) ? "yes" : "no";
  if (verb == "read") return std::ifstream(object) ? "yes" : "no";
  if (verb == "write") return std::ofstream(object, std::ios::app) ? "yes" : "no";
  if (verb == "getenv") return std::getenv(object.c_str()) != nullptr ? "yes" : "no";
  if (verb == "readlink") return std::filesystem::read_symlink(object);
  return "";
}

}  // namespace

int main(int /*argc*/, char** argv) {
  std::string order_at_boot;
  std::getline(std::ifstream(argv[1] + 1), order_at_boot);  // @worker.args
  protocol::Boot boot;
  bool is_stuck = false;
  while (const std::optional<protocol::Request> request = receive()) {
    protocol::Response response;
    if (request->has_boot()) {
      boot = request->boot();
      misbehave(order_at_boot, response);
    }
    if (request->has_launch() && is_stuck) {
      response.set_declined(true);
      response.set_worn_out(true);
    }
    for (const protocol::Input& input : request->act().inputs()) {
      is_stuck = is_stuck || input.text().text() == "deadlock";
      misbehave(input.text().text(), response);
      response.mutable_screen()->set_activity(reply(input.text().text(), boot));
    }
    send_message(response.SerializeAsString());
  }
}
