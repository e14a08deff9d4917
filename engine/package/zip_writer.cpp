#include "package/zip_writer.h"

#include <libdeflate.h>

#include <algorithm>

#include "base/error.h"
#include "base/little_endian.h"

namespace capuchin {
namespace {

constexpr auto u16 = append_little_endian<2>;
constexpr auto u32 = append_little_endian<4>;
constexpr auto u64 = append_little_endian<8>;

constexpr int plain_version = 10;
constexpr int zip64_version = 45;
constexpr int utf8_flag = 0x800;
constexpr int first_of_january_1980 = 0x21;
constexpr std::uint64_t most_plain_entries = 0xffff;
constexpr std::size_t bytes_per_write = 256 << 10;

void append_zip64_end(std::string& out, std::uint64_t count, std::uint64_t directory_start,
                      std::uint64_t start) {
  out += "PK\6\6";
  u64(out, 44);  // The size of the rest.
  u16(out, zip64_version);
  u16(out, zip64_version);
  u64(out, 0);  // Disk numbers.
  u64(out, count);
  u64(out, count);
  u64(out, start - directory_start);
  u64(out, directory_start);

  out += "PK\6\7";
  u32(out, 0);
  u64(out, start);
  u32(out, 1);  // The number of disks.
}

}  // namespace

void ZipWriter::add(std::string_view utf8_name, std::string_view content) {
  const std::uint64_t position = written_ + unwritten_.size();
  if (utf8_name.size() > 0xffff || position + content.size() > 0x7fffffff) {
    throw BadInput("the app is too large: it unpacks to over 2 GB");
  }
  std::string header;
  u16(header, plain_version);
  u16(header, utf8_flag);
  u32(header, 0);  // Stored, at midnight.
  u16(header, first_of_january_1980);
  u32(header, libdeflate_crc32(0, content.data(), content.size()));
  u32(header, content.size());
  u32(header, content.size());
  u16(header, utf8_name.size());
  u16(header, 0);  // No extra field.

  directory_ += "PK\1\2";
  u16(directory_, plain_version);
  directory_.append(header).append(10, '\0');  // No comment, disk or attributes.
  u32(directory_, position);
  directory_ += utf8_name;

  unwritten_.append("PK\3\4").append(header).append(utf8_name).append(content);
  ++count_;
  if (unwritten_.size() < bytes_per_write) return;
  file_.append(unwritten_);
  written_ += unwritten_.size();
  unwritten_.clear();
}

void ZipWriter::finish() && {
  std::string out = std::move(unwritten_);
  const std::uint64_t directory_start = written_ + out.size();
  out += directory_;
  if (count_ >= most_plain_entries) {
    append_zip64_end(out, count_, directory_start, written_ + out.size());
  }
  out += "PK\5\6";
  u32(out, 0);  // Disk numbers.
  u16(out, std::min(count_, most_plain_entries));
  u16(out, std::min(count_, most_plain_entries));
  u32(out, directory_.size());
  u32(out, directory_start);
  u16(out, 0);  // No comment.
  file_.append(out);
  file_.commit();
}

}  // namespace capuchin
