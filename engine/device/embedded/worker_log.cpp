#include "device/embedded/worker_log.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <sstream>

#include "base/error.h"
#include "base/text.h"

namespace capuchin {
namespace {

// People read the log with cat, so the app must not be able to steer their terminal.
std::string without_controls(std::string_view text) {
  std::string harmless(text);
  for (char& byte : harmless) {
    if (static_cast<unsigned char>(byte) < ' ' && byte != '\n' && byte != '\t') byte = '?';
  }
  return harmless;
}

}  // namespace

WorkerLog::WorkerLog(const std::filesystem::path& path, Secrets secrets)
    : file_(::open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC, 0666)),
      secrets_(std::move(secrets)) {
  if (!file_) throw Error(fmt::format("cannot write {}: {}", path.string(), last_system_error()));
  size_ = std::filesystem::file_size(path);
}

WorkerLog::~WorkerLog() { write(secrets_.masked(held_back_)); }

void WorkerLog::append(std::string_view text) {
  const std::scoped_lock lock(mutex_);
  held_back_ += text;
  const std::size_t decided = held_back_.size() - secrets_.undecided_end(held_back_);
  write(secrets_.masked(std::string_view(held_back_).substr(0, decided)));
  held_back_.erase(0, decided);
}

void WorkerLog::write(std::string_view masked) {
  constexpr std::size_t kept_bytes = std::size_t{128} << 10;
  std::string harmless = without_controls(masked);
  tail_ += harmless;
  if (tail_.size() > 2 * kept_bytes) tail_.erase(0, tail_.size() - kept_bytes);
  if (size_ + harmless.size() > max_bytes) {
    if (::ftruncate(file_.get(), 0) != 0) return;
    size_ = 0;
    harmless = "[earlier output was dropped]\n" + tail_;
  }
  // A full disk costs the log, not the run.
  const ssize_t written = ::write(file_.get(), harmless.data(), harmless.size());
  if (written > 0) size_ += static_cast<std::size_t>(written);
}

std::string WorkerLog::last_words() const {
  const std::scoped_lock lock(mutex_);
  std::istringstream lines(tail_ + without_controls(secrets_.masked(held_back_)));
  std::string last;
  for (std::string line; std::getline(lines, line);) {
    if (!line.empty() && line.front() != '\t' && line.front() != ' ') last = line;
  }
  return std::string(text_prefix(last, 300));
}

}  // namespace capuchin
