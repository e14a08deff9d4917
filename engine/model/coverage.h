#pragma once

#include <cstdint>
#include <map>
#include <optional>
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

  void add(const Ratio& other) {
    covered += other.covered;
    total += other.total;
  }

  bool operator==(const Ratio&) const = default;
};

struct CodeCoverage {
  Ratio lines;
  Ratio methods;
  Ratio branches;

  void add(const CodeCoverage& other) {
    lines.add(other.lines);
    methods.add(other.methods);
    branches.add(other.branches);
  }

  // Some builds have no line numbers.
  const Ratio& finest() const { return lines.total > 0 ? lines : methods; }
  const char* finest_unit() const { return lines.total > 0 ? "lines" : "methods"; }
};

// How far exploring had got.
struct Moment {
  std::uint64_t events = 0;
  double seconds = 0;
};

// When each probe was first hit.
struct ProbeHits {
  std::vector<std::uint32_t> first;  // for each probe: 1 + an index into `moments`, or 0 for never
  std::vector<std::uint32_t> first_without_calls;  // the same; empty if no callback was called
  std::vector<Moment> moments;
};

struct CoveredLine {
  bool covered = false;
  Ratio branches;
};

struct CoveredMethod {
  std::string name;
  std::string descriptor;
  int line = 0;  // the first; 0 when unknown
  CodeCoverage sum;
};

struct CoveredClass {
  std::string name;
  std::string file;  // without folders
  std::vector<CoveredMethod> methods;
  std::map<int, CoveredLine> lines;
  CodeCoverage sum;
};

struct Progress {
  Moment at;
  std::uint64_t covered = 0;  // in the finest unit
};

struct Coverage {
  CodeCoverage own;
  std::optional<CodeCoverage> by_calls_alone;  // the part of `own` that only direct calls reached
  CodeCoverage libraries;
  Ratio activities;
  std::vector<std::string> packages;  // that were taken as the app's own
  bool all_code = false;              // obfuscation mixed the libraries in, so all code counts
  std::vector<CoveredClass> classes;  // the app's own, by name
  std::vector<Progress> history;
  std::vector<std::string> missed_activities;
};

}  // namespace capuchin
