#include "device/adb/client/packets.h"

#include "base/byte_reader.h"
#include "base/little_endian.h"

namespace capuchin {
namespace {

std::uint32_t read_number(Channel& channel, const Timeout& timeout) {
  const std::string bytes = channel.read(4, timeout);
  return ByteReader(as_bytes(bytes), "a number").u32();
}

}  // namespace

std::string bytes_of(const TransportPacket& packet) {
  std::uint32_t sum = 0;
  for (const char byte : packet.payload) sum += static_cast<std::uint8_t>(byte);
  std::string bytes = packet.command;
  for (const std::uint32_t word :
       {packet.first, packet.second, static_cast<std::uint32_t>(packet.payload.size()), sum,
        ~ByteReader(as_bytes(packet.command), "a command").u32()})
    append_little_endian<4>(bytes, word);
  return bytes + packet.payload;
}

TransportPacket read_transport_packet(Channel& channel, const Timeout& timeout) {
  constexpr std::size_t header_size = 24;
  const std::string header = channel.read(header_size, timeout);
  ByteReader reader(as_bytes(header), "a packet");
  const std::uint32_t command = reader.u32();
  TransportPacket packet{header.substr(0, 4), reader.u32(), reader.u32()};
  const std::uint32_t length = reader.u32();
  reader.u32();  // the checksum, which today's adb leaves out
  if (reader.u32() != ~command || length > max_payload)
    throw ChannelBroken("its client does not speak adb");
  packet.payload = channel.read(length, timeout);
  return packet;
}

std::string shell_packet(ShellStream stream, std::string_view data) {
  std::string packet(1, static_cast<char>(stream));
  append_little_endian<4>(packet, data.size());
  return packet += data;
}

ShellPacket read_shell_packet(Channel& channel, const Timeout& timeout) {
  const auto stream = static_cast<ShellStream>(channel.read(1, timeout).front());
  return {stream, channel.read(read_number(channel, timeout), timeout)};
}

std::string sync_header(std::string_view id, std::size_t number) {
  std::string header(id);
  append_little_endian<4>(header, number);
  return header;
}

std::string sync_record(std::string_view id, std::string_view data) {
  return sync_header(id, data.size()) += data;
}

SyncHeader read_sync_header(Channel& channel, const Timeout& timeout) {
  std::string id = channel.read(4, timeout);
  return {std::move(id), read_number(channel, timeout)};
}

void write_sync_data(Channel& channel, std::string_view content, std::size_t time,
                     const Timeout& timeout) {
  for (std::size_t at = 0; at < content.size(); at += max_sync_data)
    channel.write(sync_record("DATA", content.substr(at, max_sync_data)), timeout);
  channel.write(sync_header("DONE", time), timeout);
}

}  // namespace capuchin
