#include "formats/json_file.h"

#include <fmt/core.h>

#include "base/error.h"
#include "base/file.h"

namespace capuchin {

void read_json_file(const std::filesystem::path& path, std::string_view what,
                    const std::function<void(JsonReader&)>& take) {
  const MappedFile file(path);
  try {
    JsonReader::parse(as_text(file.bytes()), [&](JsonReader& root) {
      std::uint64_t format = 0;
      root("format", format, field::required);
      root.require(format == json_format, std::to_string(json_format), "format");
      take(root);
    });
  } catch (const BadInput& fault) {
    throw BadInput(fmt::format("{} is not {}: {}", path.string(), what, fault.what()));
  }
}

}  // namespace capuchin
