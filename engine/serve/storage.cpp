#include "serve/storage.h"

#include <filesystem>
#include <set>

#include "base/error.h"

namespace capuchin::serve {
namespace {

std::string normal(const std::string& path) {
  std::string whole = (std::filesystem::path("/") / path).lexically_normal();
  if (whole.ends_with('/')) whole.pop_back();
  return whole;
}

}  // namespace

void Storage::write(const std::string& path, std::string content) {
  const std::scoped_lock lock(mutex_);
  const std::string name = normal(path);
  if (name == "/dev/null") return;
  std::size_t used = content.size();
  for (const auto& [other, bytes] : files_) used += other == name ? 0 : other.size() + bytes.size();
  if (used > capacity) throw Error("No space left on device");
  files_[name] = std::move(content);
}

std::optional<std::string> Storage::read(const std::string& path) const {
  const std::scoped_lock lock(mutex_);
  if (normal(path) == "/dev/null") return "";
  const auto found = files_.find(normal(path));
  return found == files_.end() ? std::nullopt : std::optional(found->second);
}

bool Storage::remove(const std::string& path) {
  const std::scoped_lock lock(mutex_);
  const std::string folder = normal(path) + "/";
  return std::erase_if(
             files_, [&](const auto& file) { return (file.first + "/").starts_with(folder); }) > 0;
}

std::optional<std::vector<std::string>> Storage::list(const std::string& path) const {
  const std::scoped_lock lock(mutex_);
  const std::string folder = normal(path) + "/";
  std::vector<std::string> paths{"/data/local/tmp/", "/sdcard/"};
  for (const auto& [name, content] : files_) paths.push_back(name);
  std::set<std::string> names;
  for (const std::string& each : paths) {
    if (each.starts_with(folder))
      names.insert(each.substr(folder.size(), each.find('/', folder.size()) - folder.size()));
  }
  if (names.empty()) return std::nullopt;
  names.erase("");
  return std::vector(names.begin(), names.end());
}

}  // namespace capuchin::serve
