#include "package/zip.h"

#include <fmt/format.h>
#include <libdeflate.h>

#include <algorithm>
#include <memory>
#include <optional>

#include "base/byte_reader.h"
#include "package/size_limits.h"

namespace capuchin {
namespace {

constexpr std::string_view what = "the zip archive";

constexpr std::uint32_t local_header_signature = 0x04034b50;
constexpr std::uint32_t directory_entry_signature = 0x02014b50;
constexpr std::uint32_t end_signature = 0x06054b50;
constexpr std::uint32_t zip64_end_signature = 0x06064b50;
constexpr std::uint32_t zip64_locator_signature = 0x07064b50;
constexpr std::size_t end_size = 22;
constexpr std::size_t zip64_locator_size = 20;
constexpr std::uint16_t zip64_field = 1;
constexpr std::uint32_t see_zip64 = 0xffffffff;
constexpr std::size_t longest_comment = 0xffff;

constexpr std::uint16_t stored = 0;
constexpr std::uint16_t deflated = 8;
constexpr std::uint64_t best_deflate_ratio = 1032;

struct Directory {
  std::uint64_t count = 0;
  std::uint64_t size = 0;
  std::uint64_t offset = 0;
};

std::size_t find_end_record(ByteView file) {
  const ByteReader reader(file, what);
  for (std::size_t comment = 0; comment <= longest_comment && comment + end_size <= file.size();
       ++comment) {
    const std::size_t offset = file.size() - end_size - comment;
    if (reader.at(offset).u32() != end_signature) continue;
    if (reader.at(offset + end_size - 2).u16() == comment) return offset;
  }
  reader.fail("its end is missing, so the file may be truncated");
}

Directory find_directory(ByteView file) {
  const ByteReader reader(file, what);
  const std::size_t end = find_end_record(file);
  if (end >= zip64_locator_size &&
      reader.at(end - zip64_locator_size).u32() == zip64_locator_signature) {
    ByteReader record = reader.at(reader.at(end - zip64_locator_size + 8).u64());
    if (record.u32() != zip64_end_signature) reader.fail("its zip64 record is missing");
    record.skip(28);  // size, versions and disks
    return {.count = record.u64(), .size = record.u64(), .offset = record.u64()};
  }
  ByteReader record = reader.at(end + 10);  // past the signature and the disks
  return {.count = record.u16(), .size = record.u32(), .offset = record.u32()};
}

void read_zip64_fields(ByteView extra, ZipArchive::Entry& entry) {
  ByteReader fields(extra, what);
  while (fields.u16() != zip64_field) fields.skip(fields.u16());
  ByteReader values(fields.take(fields.u16()), what);
  for (std::uint64_t* value : {&entry.size, &entry.compressed_size, &entry.header_offset}) {
    if (*value == see_zip64) *value = values.u64();
  }
}

std::pair<std::string_view, ZipArchive::Entry> read_directory_entry(ByteReader& reader) {
  if (reader.u32() != directory_entry_signature) reader.fail("its list of files is garbled");
  ZipArchive::Entry entry;
  reader.skip(4);  // versions
  entry.claims_encryption = (reader.u16() & 1) != 0;
  entry.method = reader.u16();
  reader.skip(4);  // time
  entry.crc = reader.u32();
  entry.compressed_size = reader.u32();
  entry.size = reader.u32();
  const std::uint16_t name_size = reader.u16();
  const std::uint16_t extra_size = reader.u16();
  const std::uint16_t comment_size = reader.u16();
  reader.skip(8);  // disk and attributes
  entry.header_offset = reader.u32();
  const std::string_view name = as_text(reader.take(name_size));
  const ByteView extra = reader.take(extra_size);
  reader.skip(comment_size);
  if (std::max({entry.size, entry.compressed_size, entry.header_offset}) == see_zip64) {
    read_zip64_fields(extra, entry);
  }
  return {name, entry};
}

// From the start of its content to the end of the file.
ByteView bytes_from(ByteView file, std::string_view name, const ZipArchive::Entry& entry) {
  ByteReader reader = ByteReader(file, what).at(entry.header_offset);
  const std::uint32_t signature = reader.u32();
  reader.skip(22);  // repeats the directory, or is zero
  const std::uint16_t name_size = reader.u16();
  const std::uint16_t extra_size = reader.u16();
  if (signature != local_header_signature || as_text(reader.take(name_size)) != name) {
    reader.fail(fmt::format("{} is not where it should be", name));
  }
  reader.skip(extra_size);
  return reader.take(reader.remaining());
}

// Nothing unless the stream is sound and gives exactly `size` bytes.
std::optional<Bytes> inflate_exactly(ByteView packed, std::size_t size) {
  if (size / best_deflate_ratio > packed.size()) return std::nullopt;
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!inflater) throw Error("cannot start libdeflate");
  Bytes content(size);
  if (libdeflate_deflate_decompress(inflater.get(), packed.data(), packed.size(), content.data(),
                                    size, nullptr) != LIBDEFLATE_SUCCESS) {
    return std::nullopt;
  }
  return content;
}

}  // namespace

ZipArchive::ZipArchive(ByteView file) : file_(file) {
  if (file.size() > size_limits::archive)
    throw BadInput(fmt::format("it is larger than the limit of {} GB", size_limits::archive >> 30));
  const Directory directory = find_directory(file);
  if (directory.count > size_limits::entries)
    throw BadInput(fmt::format("it holds more than the limit of {} files", size_limits::entries));
  ByteReader reader(ByteReader(file, what).at(directory.offset).take(directory.size), what);
  for (std::uint64_t i = 0; i < directory.count; ++i) {
    const auto [name, entry] = read_directory_entry(reader);
    if (!entries_.emplace(name, entry).second) {
      reader.fail(fmt::format("it holds {:?} twice", name));
    }
    if (name.ends_with(".obb")) continue;
    if (entry.size > size_limits::unpacked - unpacked_bytes_) {
      throw BadInput(
          fmt::format("it unpacks to more than the limit of {} GB", size_limits::unpacked >> 30));
    }
    unpacked_bytes_ += entry.size;
  }
}

bool ZipArchive::knows_method_of(const Entry& entry) {
  return entry.method == stored || entry.method == deflated;
}

Bytes ZipArchive::extract(std::string_view name, std::size_t size_limit) const {
  const auto found = entries_.find(name);
  if (found == entries_.end()) throw BadInput(fmt::format("{} is missing", name));
  const Entry& entry = found->second;
  if (entry.size > size_limit) {
    throw BadInput(fmt::format("{} is too large: it unpacks to {} bytes, and the limit is {}", name,
                               entry.size, size_limit));
  }
  const ByteView rest = bytes_from(file_, name, entry);
  std::optional<Bytes> content;
  if (entry.method != stored && entry.compressed_size <= rest.size())
    content = inflate_exactly(rest.first(entry.compressed_size), entry.size);
  // Android reads a resource that is not deflated by its unpacked size alone.
  if (!content && entry.method != deflated && entry.size <= rest.size())
    content.emplace(rest.begin(), rest.begin() + static_cast<std::ptrdiff_t>(entry.size));
  if (!content) throw BadInput(fmt::format("{} is damaged: it cannot be unpacked", name));
  if (libdeflate_crc32(0, content->data(), content->size()) != entry.crc) {
    throw BadInput(fmt::format("{} is damaged: its checksum is wrong", name));
  }
  return std::move(*content);
}

}  // namespace capuchin
