#pragma once

#include <filesystem>

#include "config/reading.h"

// The readers of the user's answers for the simulated internet. All throw BadInput.
namespace capuchin {

// An [[answer]] of a TOML file.
void read_answer(const Item& table, const Reading& reading);
// `name` is that of a folder that holds "mappings".
void read_wiremock(const Item& name, const Reading& reading);
// `name` is that of a file in JSON or YAML.
void read_openapi(const Item& name, const Reading& reading);
void read_har(const std::filesystem::path& path, Config& config);

// What the three share. `item` is where a fault is reported.
void add_matcher(RequestMatcher matcher, const Item& item, Stub& stub);
void add_header(const std::string& name, const std::string& value, const Item& item, Stub& stub);
// A table of names, each with one value or several.
void add_headers(const Item& table, Stub& stub);
std::string bytes_in_base64(const Item& item);
// A scheme with a host, as a request has them: in lower case, and without the scheme's own port.
std::string usual_form(const std::string& address);

}  // namespace capuchin
