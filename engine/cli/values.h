#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/shard.h"
#include "report/report.h"
#include "screen/rules.h"
#include "search/strategy_options.h"

// The values of options. Each parser throws BadInput, naming the option.
namespace capuchin {

// Empty parts are kept, so that the caller can refuse them.
std::vector<std::string> split_at_commas(std::string_view text);

std::chrono::duration<double> parse_time(std::string_view text);

std::uint64_t parse_number(std::string_view option, std::string_view text, std::uint64_t least,
                           std::uint64_t most);

std::vector<std::string> parse_strategies(std::string_view text);

void parse_strategy_option(const StrategyOption& option, std::string_view text,
                           StrategyOptions& into);
FailOn parse_fail_on(std::string_view text);

// Whether `text` is the second of the option's two values.
bool parse_either(std::string_view option, std::string_view text, std::string_view first,
                  std::string_view second);

// "600x960,de-DE,dark", or any part of it. The size is in dp.
DeviceSettings parse_phone(std::string_view text);

InputRule parse_input(std::string_view text);

// "2/8"
Shard parse_shard(std::string_view text);

double parse_percent(std::string_view option, std::string_view text);

}  // namespace capuchin
