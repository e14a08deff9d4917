#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "formats/json.h"

namespace capuchin {

// The version of all JSON files. It changes only when a reader of the old one would be misled.
constexpr int json_format = 1;

// Gives `take` the root of a file of that format. `what` says what it should be: "a report". Throws
// BadInput, naming the file.
void read_json_file(const std::filesystem::path& path, std::string_view what,
                    const std::function<void(JsonReader&)>& take);

}  // namespace capuchin
