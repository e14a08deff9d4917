#include "device/adb/client/adb.h"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>

#include "base/text.h"
#include "device/adb/client/packets.h"
#include "device/adb/install_advice.h"

namespace capuchin {
namespace {

// Before Android 7, a shell tells no exit status, and writes to a terminal.
constexpr std::string_view status_mark = ";capuchin-status:";

ShellResult read_old_shell(Channel channel) {
  std::string output = replaced(channel.read_to_end(phone_timeout()), "\r\n", "\n");
  const std::size_t mark = output.rfind(status_mark);
  if (mark == std::string::npos) throw ChannelClosed();
  const int status = output.substr(mark + status_mark.size()).starts_with("0") ? 0 : 1;
  return {status, output.erase(mark)};
}

}  // namespace

std::string ShellResult::line() const {
  return output.substr(0, output.find_last_not_of("\r\n") + 1);
}

Adb::Adb(AdbServer server, std::string serial)
    : server_(server),
      serial_(std::move(serial)),
      features_("," + server_.features_of(serial_) + ",") {}

bool Adb::has(std::string_view feature) const {
  return features_.find(fmt::format(",{},", feature)) != std::string::npos;
}

bool Adb::is_attached() const {
  try {
    return std::ranges::any_of(server_.devices(), [this](const Attached& each) {
      return each.serial == serial_ && each.state == "device";
    });
  } catch (const Error&) {
    return false;  // the server itself is gone
  }
}

ShellResult Adb::run_line(const std::string& line) const {
  if (!has("shell_v2"))
    return read_old_shell(
        server_.open(serial_, fmt::format("shell:{}; echo '{}'$?", line, status_mark)));
  Channel channel = server_.open(serial_, "shell,v2,raw:" + line);
  ShellResult result;
  while (result.output.size() <= max_message_bytes) {
    const ShellPacket packet = read_shell_packet(channel, phone_timeout());
    if (packet.stream == ShellStream::exit) {
      result.status = packet.data.empty() ? 1 : static_cast<std::uint8_t>(packet.data.front());
      return result;
    }
    result.output += packet.data;
  }
  throw ChannelBroken("sent garbage");
}

Channel Adb::start(const std::string& line) const { return server_.open(serial_, "exec:" + line); }

Channel Adb::connect(const std::string& socket, Channel& process) const {
  constexpr int pause_millis = 100;
  constexpr int max_tries = 200;
  std::string printed;
  for (int tries = 0; tries < max_tries; ++tries) {
    try {
      return server_.open(serial_, "localabstract:" + socket);
    } catch (const AdbRefusal&) {
      if (!is_attached()) throw;
    }
    if (!process.is_readable(pause_millis)) continue;
    const std::string more = process.read_some(phone_timeout());
    if (more.empty()) break;
    printed += more;
  }
  throw Error(printed.empty() ? "it did not answer"
                              : ShellResult{0, std::string(text_prefix(printed, 600))}.line());
}

void Adb::push(std::string_view content, const std::string& path) const {
  constexpr int read_only_file = 0100444;
  Channel channel = server_.open(serial_, "sync:");
  channel.write(sync_record("SEND", fmt::format("{},{}", path, read_only_file)), phone_timeout());
  write_sync_data(channel, content, static_cast<std::size_t>(std::time(nullptr)), phone_timeout());
  const SyncHeader answer = read_sync_header(channel, phone_timeout());
  if (answer.id != "OKAY")
    throw Error(fmt::format("cannot write {} on {}: {}", path, serial_,
                            channel.read(answer.number, phone_timeout())));
}

std::optional<std::string> Adb::pull(const std::string& path) const {
  Channel channel = server_.open(serial_, "sync:");
  channel.write(sync_record("RECV", path), phone_timeout());
  std::string content;
  while (content.size() <= max_message_bytes) {
    const SyncHeader header = read_sync_header(channel, phone_timeout());
    if (header.id == "DONE") return content;
    if (header.id != "DATA") return std::nullopt;
    content += channel.read(header.number, phone_timeout());
  }
  throw ChannelBroken("sent garbage");
}

std::string Adb::ask_installer(const std::string& words, std::string_view input) const {
  // The phone may be waiting for its owner's word, or compiling the app.
  const Timeout timeout{std::chrono::minutes(10)};
  Channel channel = start((has("cmd") ? "cmd package " : "pm ") + words);
  channel.write(input, timeout);
  const std::string answer = ShellResult{0, channel.read_to_end(timeout)}.line();
  if (answer.starts_with("Success")) return answer;
  if (!is_attached()) throw ChannelClosed();
  throw Error(fmt::format("{} did not install the app. {}. It said: {}", serial_,
                          install_advice(answer), text_prefix(answer, 400)));
}

void Adb::install(std::span<const std::filesystem::path> files) const {
  std::uintmax_t total = 0;
  for (const std::filesystem::path& file : files) total += std::filesystem::file_size(file);
  const std::string created = ask_installer(fmt::format("install-create -r -t -S {}", total));
  const std::size_t bracket = created.find('[') + 1;
  const std::string session = shell_line({created.substr(bracket, created.find(']') - bracket)});
  try {
    for (std::size_t index = 0; index < files.size(); ++index) {
      const MappedFile file(files[index]);
      ask_installer(
          fmt::format("install-write -S {} {} part{}.apk -", file.bytes().size(), session, index),
          as_text(file.bytes()));
    }
  } catch (const Error&) {
    run_line("pm install-abandon " + session);
    throw;
  }
  ask_installer("install-commit " + session);
}

}  // namespace capuchin
