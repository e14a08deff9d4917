#include <sys/socket.h>

#include <array>

#include "device/adb/client/packets.h"
#include "device/adb/deaths.h"
#include "device/adb/drivers/dumps.h"
#include "device/adb/install_advice.h"
#include "device/adb/phone_screen.h"
#include "fuzz/target.h"
#include "serve/shell_syntax.h"
#include "serve/sync_service.h"

namespace capuchin::fuzz {
namespace {

// Calls `read` at the other end of a socket, which has the input and then ends.
template <typename Read>
void through_socket(std::string_view input, Read read) {
  constexpr std::size_t buffered = 32 << 10;
  Channel channel;
  const Descriptor far_end = channel.take_far_end();
  ::send(far_end.get(), input.data(), std::min(input.size(), buffered), MSG_DONTWAIT);
  ::shutdown(far_end.get(), SHUT_WR);
  // Nobody reads the answers.
  read(channel, Timeout{std::chrono::milliseconds(1)});
}

void read_packets(std::string_view input) {
  through_socket(input, [](Channel& channel, const Timeout& timeout) {
    const TransportPacket packet = read_transport_packet(channel, timeout);
    require(bytes_of(packet).ends_with(packet.payload), "a packet ends with its payload");
    read_shell_packet(channel, timeout);
  });
}

void read_sync(std::string_view input) {
  through_socket(input, [](Channel& channel, const Timeout& timeout) {
    serve::Storage storage;
    serve::serve_sync(channel, storage, timeout);
  });
}

void read_shell_line(std::string_view input) {
  for (const serve::SimpleCommand& command : serve::parse_line(input)) {
    for (const std::string& word : command.words)
      serve::expanded(word, [](const std::string& name) { return name; });
  }
}

void read_log(std::string_view input) {
  for (const LoggedDeath& logged : deaths_in(input))
    require(!crash_of(logged.death).chain.empty(), "a crash has an exception");
}

void read_dumps(std::string_view input) {
  resumed_activity_in(input);
  size_in(input);
  density_in(input);
  install_advice(input);
}

void read_screen(std::string_view input) {
  Screen raw = screen_in(input, {1000, 2000}, "");
  raw.activity = "a.b/.Main";
  allow_button_on(raw);
  for (const Window& window : tidied(raw, "a.b", "home").windows) {
    for (int index = 0; const Node& node : window.nodes)
      require(node.parent < index++, "a parent comes before its child");
  }
}

// An input's first byte chooses among them.
constexpr std::array readers{read_packets, read_sync,  read_shell_line,
                             read_log,     read_dumps, read_screen};

constexpr auto log = R"log(01-02 03:04:05.006    70    70 E AndroidRuntime: FATAL EXCEPTION: main
01-02 03:04:05.006    70    70 E AndroidRuntime: Process: a.b, PID: 70
01-02 03:04:05.006    70    70 E AndroidRuntime: x.Outer: one
01-02 03:04:05.006    70    70 E AndroidRuntime: 	at a.b.C.<init>(C.java:4)
01-02 03:04:05.006    70    70 E AndroidRuntime: Caused by: x.Inner
01-02 03:04:05.006    70    70 E AndroidRuntime: 	... 1 more
01-02 03:04:05.007    90    90 F DEBUG   : *** *** *** ***
01-02 03:04:05.007    90    90 F DEBUG   : pid: 8, tid: 9, name: Pool 1  >>> c.d <<<
01-02 03:04:05.007    90    90 F DEBUG   : signal 11 (SIGSEGV), code 1, fault addr 0x0
01-02 03:04:05.007    90    90 F DEBUG   :   #00 pc 001f  /data/app/c/libx.so (f(int)+8)
01-02 03:04:09.000     5     6 I am_anr  : [0,70,e.f,1234,Input dispatching timed out]
)log";

constexpr auto screen = R"(<hierarchy rotation="1">
<node class="android.widget.ListView" package="a.b" clickable="true" bounds="[0,0][1000,900]">
<node class="android.widget.EditText" resource-id="a.b:id/n" enabled="true" text="T" bounds="[0,1][9,20]"/>
</node></hierarchy>)";

}  // namespace

std::vector<std::string> seeds() {
  const std::array<std::string, readers.size()> inputs{
      bytes_of({"OPEN", 1, 0, "shell:ls"}) + shell_packet(ShellStream::out, "text"),
      sync_record("SEND", "/a/b,1") + sync_record("DATA", "text") + sync_header("DONE", 1) +
          sync_record("STAT", "/a") + sync_record("LIST", "/a") + sync_record("RECV", "/a/b") +
          sync_header("QUIT", 0),
      R"(a 'b c' "d $e ${f}" \; g 2>&1 | h >> i && j || k; l < m)",
      log,
      "topResumedActivity=ActivityRecord{1 u0 a.b/.C t2}\nsize: 10x20\ndensity: 320\n",
      screen};
  std::vector<std::string> all;
  all.reserve(inputs.size());
  for (const std::string& input : inputs) all.push_back(static_cast<char>(all.size()) + input);
  return all;
}

void feed(std::string_view input) {
  if (!input.empty())
    readers.at(static_cast<std::uint8_t>(input.front()) % readers.size())(input.substr(1));
}

}  // namespace capuchin::fuzz
