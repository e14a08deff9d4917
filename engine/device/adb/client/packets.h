#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "device/wire/channel.h"

namespace capuchin {

// The records of adb's transport and of two of its services, for both ends.

constexpr std::uint32_t max_payload = 256U << 10;

struct TransportPacket {
  std::string command;  // four letters
  std::uint32_t first = 0;
  std::uint32_t second = 0;
  std::string payload;
};

std::string bytes_of(const TransportPacket& packet);
TransportPacket read_transport_packet(Channel& channel, const Timeout& timeout);

enum class ShellStream : std::uint8_t { in, out, err, exit, close_in, window_size };

struct ShellPacket {
  ShellStream stream = ShellStream::out;
  std::string data;
};

std::string shell_packet(ShellStream stream, std::string_view data);
ShellPacket read_shell_packet(Channel& channel, const Timeout& timeout);

constexpr std::size_t max_sync_data = std::size_t{64} << 10;

// Four letters, and a number that is mostly the length of what follows.
struct SyncHeader {
  std::string id;
  std::uint32_t number = 0;
};

std::string sync_header(std::string_view id, std::size_t number);
std::string sync_record(std::string_view id, std::string_view data);
SyncHeader read_sync_header(Channel& channel, const Timeout& timeout);

// As DATA records, and the DONE after them.
void write_sync_data(Channel& channel, std::string_view content, std::size_t time,
                     const Timeout& timeout);

}  // namespace capuchin
