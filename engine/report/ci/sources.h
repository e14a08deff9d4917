#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace capuchin {

// Finds an app's source files in the user's checkout, so that CI tools can point at them.
class Sources {
 public:
  Sources() = default;
  // Throws BadInput for what is no folder.
  explicit Sources(const std::vector<std::filesystem::path>& folders);

  // Under the folder that has it, else "org/example/Main.java".
  std::string path_of(std::string_view package, const std::string& file) const;

 private:
  std::multimap<std::string, std::string> by_name_;
};

// "org/example" of "org.example".
std::string folder_of(std::string_view package);

}  // namespace capuchin
