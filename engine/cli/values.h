#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "report/report.h"

// The values of options. Each parser throws BadInput, naming the option.
namespace capuchin {

std::chrono::duration<double> parse_time(std::string_view text);

std::uint64_t parse_number(std::string_view option, std::string_view text, std::uint64_t least,
                           std::uint64_t most);

std::vector<std::string> parse_strategies(std::string_view text);

FailOn parse_fail_on(std::string_view text);

}  // namespace capuchin
