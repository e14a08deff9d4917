#pragma once

#include <string>
#include <string_view>

namespace capuchin {

// Whether it is a host's name or its numeric address, with no scheme, port or path.
bool is_host(std::string_view text);

// The text with each host that it names moved under ".invalid", where no name resolves.
std::string without_real_hosts(std::string text);

}  // namespace capuchin
