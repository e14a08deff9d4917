#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace capuchin {

using Json = nlohmann::ordered_json;

// A discarded value if the text is not JSON. Copying recurses, so what lies too deep is dropped.
Json json_in(const std::string& text);
// On one line. Bytes that are not UTF-8 are replaced.
std::string text_of(const Json& json);
// The text under that key, or else nothing.
std::string text_at(const Json& object, const std::string& key);

}  // namespace capuchin
