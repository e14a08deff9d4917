#include "serve/sync_service.h"

#include "base/little_endian.h"
#include "device/adb/client/packets.h"

namespace capuchin::serve {
namespace {

constexpr std::uint32_t file_mode = 0100666;
constexpr std::uint32_t folder_mode = 040777;
constexpr std::uint32_t some_time = 1;
constexpr std::size_t max_path = 1024;

// Its mode, size and time; zeros if there is none.
std::string status_of(const std::string& path, const Storage& storage) {
  const std::optional<std::string> content = storage.read(path);
  const bool is_folder = storage.list(path).has_value();
  std::string status;
  append_little_endian<4>(status, content ? file_mode : is_folder ? folder_mode : 0);
  append_little_endian<4>(status, content ? content->size() : 0);
  append_little_endian<4>(status, content || is_folder ? some_time : 0);
  return status;
}

std::string listing_of(const std::string& path, const Storage& storage) {
  std::string listing;
  const std::string folder = path + "/";
  for (const std::string& name : storage.list(path).value_or(std::vector<std::string>()))
    listing += "DENT" + status_of(folder + name, storage) + sync_record("", name);
  return listing + "DONE" + std::string(4 * sizeof(std::uint32_t), '\0');
}

std::string receive_file(Channel& channel, const Timeout& timeout) {
  std::string content;
  for (SyncHeader header; (header = read_sync_header(channel, timeout)).id != "DONE";) {
    if (header.id != "DATA" || header.number > max_sync_data) throw Error("invalid data message");
    if (content.size() > Storage::capacity) throw Error("No space left on device");
    content += channel.read(header.number, timeout);
  }
  return content;
}

}  // namespace

void serve_sync(Channel& channel, Storage& storage, const Timeout& timeout) {
  try {
    for (SyncHeader header; (header = read_sync_header(channel, timeout)).id != "QUIT";) {
      if (header.number > max_path) throw Error("path too long");
      const std::string path = channel.read(header.number, timeout);
      if (header.id == "STAT") {
        channel.write("STAT" + status_of(path, storage), timeout);
      } else if (header.id == "LIST") {
        channel.write(listing_of(path, storage), timeout);
      } else if (header.id == "SEND") {
        storage.write(path.substr(0, path.rfind(',')), receive_file(channel, timeout));
        channel.write(sync_header("OKAY", 0), timeout);
      } else if (const auto content = storage.read(path); content && header.id == "RECV") {
        write_sync_data(channel, *content, 0, timeout);
      } else {
        throw Error(header.id == "RECV" ? "open failed: No such file or directory"
                                        : "unknown command");
      }
    }
  } catch (const ChannelBroken&) {
    throw;
  } catch (const Error& error) {
    channel.write(sync_record("FAIL", error.what()), timeout);
  }
}

}  // namespace capuchin::serve
