#include "report/ci/sources.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace capuchin {

namespace fs = std::filesystem;

std::string folder_of(std::string_view package) { return replaced(package, ".", "/"); }

Sources::Sources(const std::vector<fs::path>& folders) {
  for (const fs::path& folder : folders) {
    if (!fs::is_directory(folder)) throw BadInput(folder.string() + " is not a folder of sources");
    for (fs::recursive_directory_iterator
             entry(folder, fs::directory_options::skip_permission_denied),
         end;
         entry != end; ++entry) {
      const fs::path& path = entry->path();
      const std::string name = path.filename().string();
      if (name.starts_with('.')) entry.disable_recursion_pending();
      if (name.ends_with(".java") || name.ends_with(".kt") || name == "AndroidManifest.xml")
        by_name_.emplace(name, path.lexically_normal().string());
    }
  }
}

std::string Sources::path_of(std::string_view package, const std::string& file) const {
  std::string usual = (fs::path(folder_of(package)) / file).string();
  std::vector<std::string> found;
  for (auto [each, end] = by_name_.equal_range(file); each != end; ++each)
    found.push_back(each->second);
  // Kotlin lets a file lie outside its package's folder.
  if (found.size() > 1)
    std::erase_if(found,
                  [&](const std::string& path) { return !("/" + path).ends_with("/" + usual); });
  if (found.empty()) return usual;
  return std::ranges::min(found, {},
                          [](const std::string& path) { return std::pair(path.size(), path); });
}

}  // namespace capuchin
