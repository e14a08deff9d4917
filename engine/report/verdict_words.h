#pragma once

#include <string>

#include "report/report.h"

// The results hold the app's text as it is. Pass them through printable() for a terminal.
namespace capuchin {

// a server (the network is off: api.example.org)
std::string plain_words(const Wall& wall);

// Up to 62% of the app's lines and 3 of its 5 activities lie behind them.
std::string what_lies_behind(const Report& report);

// FAIL: 1 new error, 2 known errors, 3 warnings
std::string verdict_line(const Report& report, FailOn level);

}  // namespace capuchin
