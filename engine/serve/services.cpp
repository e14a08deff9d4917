#include "serve/services.h"

#include <algorithm>

#include "base/text.h"
#include "device/adb/client/packets.h"
#include "serve/interpreter.h"
#include "serve/sync_service.h"

namespace capuchin::serve {
namespace {

// A person at a shell may take any time.
Timeout timeout_of(const Service& service) { return {std::chrono::days(365), service.is_over}; }

// One stream to the shell: in packets, which keep errors and the status apart, or plain.
class Terminal {
 public:
  Terminal(Channel& channel, const Service& service, bool has_packets)
      : channel_(channel),
        service_(service),
        timeout_(timeout_of(service)),
        has_packets_(has_packets) {}

  void run(const std::string& line, bool is_pty) {
    is_pty_ = is_pty && line.empty();
    Interpreter shell(service_, {[this] { return read(); },
                                 [this](std::string_view text) { write(ShellStream::out, text); },
                                 [this](std::string_view text) { write(ShellStream::err, text); },
                                 [this](int millis) { return stays(millis); }});
    int status = shell.run(line);
    for (std::optional<std::string> typed;
         line.empty() && !shell.has_exited() && (typed = read_line());)
      status = shell.run(*typed);
    if (has_packets_) write(ShellStream::exit, std::string(1, static_cast<char>(status)));
  }

 private:
  static constexpr char interrupt = 3;
  static constexpr char end_of_text = 4;
  static constexpr char erase = 127;

  void take_in() {
    if (!has_packets_) {
      const std::string more = channel_.read_some(timeout_);
      is_gone_ = has_ended_ = more.empty();
      unread_ += more;
      return;
    }
    const ShellPacket packet = read_shell_packet(channel_, timeout_);
    if (packet.stream == ShellStream::in) unread_ += packet.data;
    has_ended_ = has_ended_ || packet.stream == ShellStream::close_in;
  }

  std::string read() {
    while (unread_.empty() && !has_ended_) take_in();
    return std::exchange(unread_, {});
  }

  bool stays(int millis) {
    try {
      if (channel_.is_readable(millis)) take_in();
    } catch (const ChannelBroken&) {
      is_gone_ = true;
    }
    return !is_gone_ && !service_.is_over() && !(is_pty_ && std::erase(unread_, interrupt) > 0);
  }

  void write(ShellStream stream, std::string_view text) {
    const std::string bytes =
        is_pty_ && stream != ShellStream::exit ? replaced(text, "\n", "\r\n") : std::string(text);
    for (std::size_t at = 0; at < bytes.size(); at += max_sync_data) {
      const std::string_view part = std::string_view(bytes).substr(at, max_sync_data);
      channel_.write(has_packets_ ? shell_packet(stream, part) : std::string(part), timeout_);
    }
  }

  void echo(std::string_view text) {
    if (is_pty_) write(ShellStream::out, text);
  }

  std::optional<std::string> read_line() {
    echo("capuchin:/ $ ");
    std::string line;
    while (!(unread_ = read()).empty() && unread_.front() != end_of_text) {
      const char letter = unread_.front() == '\r' ? '\n' : unread_.front();
      unread_.erase(0, 1);
      if (letter == erase) {
        echo(line.empty() ? "" : "\b \b");
        line = std::string(text_prefix(line, line.size() - std::min<std::size_t>(1, line.size())));
      } else if (letter == '\n' || letter == interrupt) {
        echo("\n");
        return letter == interrupt ? "" : line;
      } else {
        echo(std::string_view(&(line += letter).back(), 1));
      }
    }
    return line.empty() ? std::nullopt : std::optional(line);
  }

  Channel& channel_;
  const Service& service_;
  Timeout timeout_;
  bool has_packets_;
  bool is_pty_ = false;
  std::string unread_;
  bool has_ended_ = false;  // its input
  bool is_gone_ = false;
};

void serve_guest(Channel& channel, const Service& service, const std::string& socket,
                 wire::Guest guest) {
  try {
    for (std::string answer;
         !(answer = service.phone.relay(guest, channel.receive(timeout_of(service)))).empty();)
      channel.send(answer, timeout_of(service));
  } catch (const Error&) {
    service.phone.stop_listening(socket);
    throw;
  }
  service.phone.stop_listening(socket);
}

}  // namespace

std::function<void(Channel&)> service_named(const std::string& name, const Service& service) {
  const std::size_t colon = name.find(':');
  if (colon == std::string::npos) return nullptr;
  const std::string kind = name.substr(0, colon) + ",";
  const std::string rest = name.substr(colon + 1);
  if (kind.starts_with("shell,") || kind == "exec,") {
    const auto has = [&](std::string_view option) {
      return kind.find(option) != std::string::npos;
    };
    return [&service, rest, has_packets = has(",v2,"), is_pty = has("shell,") && !has(",raw,")](
               Channel& channel) { Terminal(channel, service, has_packets).run(rest, is_pty); };
  }
  if (kind == "sync,")
    return [&service](Channel& channel) {
      serve_sync(channel, service.phone.storage(), timeout_of(service));
    };
  const std::optional<wire::Guest> guest =
      kind == "localabstract," ? service.phone.guest_at(rest) : std::nullopt;
  if (!guest) return nullptr;
  return [&service, rest, chosen = *guest](Channel& channel) {
    serve_guest(channel, service, rest, chosen);
  };
}

}  // namespace capuchin::serve
