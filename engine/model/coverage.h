#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace capuchin {

struct Ratio {
  std::uint64_t covered = 0;
  std::uint64_t total = 0;

  void count(bool is_covered) {
    covered += is_covered ? 1 : 0;
    ++total;
  }

  bool operator==(const Ratio&) const = default;
};

struct CodeCoverage {
  Ratio lines;
  Ratio methods;
  Ratio branches;
};

struct Coverage {
  CodeCoverage own;
  CodeCoverage libraries;
  Ratio activities;
  std::vector<std::string> packages;  // that were taken as the app's own
  bool all_code = false;              // obfuscation mixed the libraries in, so all code counts
};

}  // namespace capuchin
