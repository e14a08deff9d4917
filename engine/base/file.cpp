#include "base/file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <ctime>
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

constexpr std::string_view temporary_prefix = "capuchin-temporary-";

// Empty if another process has it.
Descriptor lock_folder(const std::filesystem::path& path) {
  Descriptor folder(::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  if (!folder || ::flock(folder.get(), LOCK_EX | LOCK_NB) != 0) return {};
  return folder;
}

void remove_orphans(const std::filesystem::path& parent) {
  // A new folder is not locked yet.
  constexpr std::time_t least_age = 10;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(parent, ignored)) {
    struct stat status{};
    if (entry.path().filename().string().starts_with(temporary_prefix) &&
        ::lstat(entry.path().c_str(), &status) == 0 && status.st_uid == ::geteuid() &&
        status.st_mtime + least_age < std::time(nullptr) && lock_folder(entry.path())) {
      std::filesystem::remove_all(entry.path(), ignored);
    }
  }
}

// Empty where the system has none.
Descriptor nameless_file([[maybe_unused]] const std::filesystem::path& folder) {
#ifdef __linux__
  Descriptor file(::open(folder.c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666));
  if (file && ::access(path_of_descriptor(file.get()).c_str(), F_OK) == 0) return file;
#endif
  return {};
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
  remove_orphans(parent);
  std::string name = (parent / temporary_prefix).string() + "XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) {
    throw Error(
        fmt::format("cannot make a folder in {}: {}", parent.string(), last_system_error()));
  }
  path_ = name;
  lock_ = lock_folder(path_);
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
  file_ = nameless_file(path_.has_parent_path() ? path_.parent_path() : ".");
  if (file_) return;
  file_ = Descriptor(::open(partial_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!file_) fail();
  is_named_ = true;
}

PartialFile::~PartialFile() {
  if (is_named_) ::unlink(partial_.c_str());
}

void PartialFile::append(std::string_view content) {
  if (!write_all(file_.get(), content)) fail();
}

void PartialFile::flush() {
  if (::fsync(file_.get()) != 0) fail();
}

void PartialFile::commit() {
  if (!is_named_) {
    ::unlink(partial_.c_str());
    if (::linkat(AT_FDCWD, path_of_descriptor(file_.get()).c_str(), AT_FDCWD, partial_.c_str(),
                 AT_SYMLINK_FOLLOW) != 0)
      fail();
    is_named_ = true;
  }
  if (::rename(partial_.c_str(), path_.c_str()) != 0) fail();
  is_named_ = false;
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

Descriptor memory_file(std::string_view content) {
#ifdef __linux__
  Descriptor file(::memfd_create("capuchin", MFD_CLOEXEC | MFD_ALLOW_SEALING));
  const auto seal = [&] { return ::fcntl(file.get(), F_ADD_SEALS, F_SEAL_GROW | F_SEAL_SHRINK); };
#else
  const TemporaryFolder folder;
  Descriptor file(::open((folder.path() / "file").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  const auto seal = [] { return 0; };
#endif
  if (!file || !write_all(file.get(), content) || seal() != 0 ||
      ::lseek(file.get(), 0, SEEK_SET) != 0)
    throw Error(fmt::format("cannot make a file in memory: {}", last_system_error()));
  return file;
}

std::filesystem::path path_of_descriptor(int fd) { return fmt::format("/dev/fd/{}", fd); }

Descriptor private_descriptor(int fd) {
  ::fcntl(fd, F_SETFD, FD_CLOEXEC);
  return Descriptor(fd);
}

}  // namespace capuchin
