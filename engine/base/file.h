#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

#include "base/bytes.h"

namespace capuchin {

// Owns a file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int fd) : fd_(fd) {}
  Descriptor(Descriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Descriptor();

  int get() const { return fd_; }
  explicit operator bool() const { return fd_ >= 0; }

 private:
  int fd_ = -1;
};

// A regular file, mapped read-only. A path that names none is BadInput.
class MappedFile {
 public:
  explicit MappedFile(const std::filesystem::path& path);
  MappedFile(MappedFile&& other) noexcept : bytes_(std::exchange(other.bytes_, {})) {}
  MappedFile& operator=(MappedFile&& other) noexcept {
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~MappedFile();

  ByteView bytes() const { return bytes_; }

 private:
  ByteView bytes_;
};

// A new, private folder that goes away with its contents. One that a killed program has left goes
// when another is made beside it.
class TemporaryFolder {
 public:
  explicit TemporaryFolder(
      const std::filesystem::path& parent = std::filesystem::temp_directory_path());
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  Descriptor lock_;
};

// A file that appears under its path, whole, at `commit`, or else not at all. Creates missing
// folders.
class PartialFile {
 public:
  explicit PartialFile(std::filesystem::path path);
  PartialFile(const PartialFile&) = delete;
  PartialFile& operator=(const PartialFile&) = delete;
  ~PartialFile();

  void append(std::string_view content);
  // Waits until the content is on the disk, so that it outlasts the machine's end too.
  void flush();
  void commit();

  // What a kill may leave after a file's name, where it falls within `commit` or the file system
  // has no nameless files.
  static constexpr auto suffix_pattern = R"(\.\d+\.part)";

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::string partial_;
  bool is_named_ = false;
  Descriptor file_;
};

std::string read_file(const std::filesystem::path& path);

// A file that a person wrote, without its byte-order mark and with LF for CRLF. Throws BadInput,
// also for UTF-16.
std::string read_text_file(const std::filesystem::path& path);

// A file without a name, which goes with its last descriptor. On Linux its size cannot change.
Descriptor memory_file(std::string_view content);

// By which this process, or a child that has the same descriptor, can open the file again.
std::filesystem::path path_of_descriptor(int fd);

// Makes a descriptor that no child inherits.
Descriptor private_descriptor(int fd);

// Readers see the old content or the new, never a part. Creates missing folders.
void write_file(const std::filesystem::path& path, std::string_view content);

// The text of errno, for error messages.
std::string last_system_error();

}  // namespace capuchin
