#include "base/file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "base/error.h"
#include "base/text.h"

namespace capuchin {
namespace {

bool write_all(int fd, std::string_view content) {
  while (!content.empty()) {
    const ssize_t written = ::write(fd, content.data(), content.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) content.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

}  // namespace

std::string last_system_error() { return std::generic_category().message(errno); }

Descriptor::~Descriptor() {
  if (fd_ >= 0) ::close(fd_);
}

MappedFile::MappedFile(const std::filesystem::path& path) {
  // Without O_NONBLOCK, opening a named pipe waits for a writer.
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status{};
  if (!file || ::fstat(file.get(), &status) != 0) {
    throw BadInput(fmt::format("cannot read {}: {}", path.string(), last_system_error()));
  }
  if (!S_ISREG(status.st_mode)) {
    throw BadInput(fmt::format("cannot read {}: it is {}", path.string(),
                               S_ISDIR(status.st_mode) ? "a folder" : "not a regular file"));
  }
  const auto size = static_cast<std::size_t>(status.st_size);
  if (size == 0) return;
  void* address = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.get(), 0);
  if (address == MAP_FAILED) {
    throw Error(fmt::format("cannot map {}: {}", path.string(), last_system_error()));
  }
  bytes_ = {static_cast<const std::uint8_t*>(address), size};
}

MappedFile::~MappedFile() {
  if (!bytes_.empty()) ::munmap(const_cast<std::uint8_t*>(bytes_.data()), bytes_.size());
}

TemporaryFolder::TemporaryFolder(const std::filesystem::path& parent) {
  std::string name = (parent / "capuchin-XXXXXX").string();
  if (::mkdtemp(name.data()) == nullptr) {
    throw Error(
        fmt::format("cannot make a folder in {}: {}", parent.string(), last_system_error()));
  }
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

PartialFile::PartialFile(std::filesystem::path path)
    : path_(std::move(path)), partial_(fmt::format("{}.{}.part", path_.string(), ::gettid())) {
  // A folder that cannot be made shows as the error of open().
  std::error_code ignored;
  std::filesystem::create_directories(path_.parent_path(), ignored);
  file_ = Descriptor(::open(partial_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!file_) fail();
}

PartialFile::~PartialFile() {
  if (file_) ::unlink(partial_.c_str());
}

void PartialFile::append(std::string_view content) {
  if (!write_all(file_.get(), content)) fail();
}

void PartialFile::commit() {
  if (::rename(partial_.c_str(), path_.c_str()) != 0) fail();
  file_ = {};
}

void PartialFile::fail() const {
  const std::string reason = last_system_error();
  throw Error(fmt::format("cannot write {}: {}", path_.string(), reason));
}

std::string read_file(const std::filesystem::path& path) {
  return std::string(as_text(MappedFile(path).bytes()));
}

void write_file(const std::filesystem::path& path, std::string_view content) {
  PartialFile file(path);
  file.append(content);
  file.commit();
}

std::string read_text_file(const std::filesystem::path& path) {
  std::string text = replaced(read_file(path), "\r\n", "\n");
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    throw BadInput(fmt::format("{} is in UTF-16; save it as UTF-8", path.string()));
  }
  constexpr std::string_view mark = "\xef\xbb\xbf";
  return text.starts_with(mark) ? text.substr(mark.size()) : text;
}

Descriptor private_descriptor(int fd) {
  ::fcntl(fd, F_SETFD, FD_CLOEXEC);
  return Descriptor(fd);
}

}  // namespace capuchin
