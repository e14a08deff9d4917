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

// Whether each line, method and branch has run.
struct Marks {
  std::vector<bool> lines;
  std::vector<bool> methods;
  std::vector<bool> branches;

  CodeCoverage sum() const;
  bool is_shaped_like(const Marks& other) const;
  // They must be shaped alike.
  void unite(const Marks& other);
};

// What is counted in a class. Marks follow the order of these lists.
struct ClassOutline {
  struct Method {
    std::string name;
    std::string descriptor;
    std::vector<int> lines;         // ascending
    std::vector<int> branch_lines;  // one for each branch; 0 when unknown

    bool operator==(const Method&) const = default;
  };

  std::string name;
  std::string file;  // without folders
  std::vector<Method> methods;

  // Those of all methods, ascending, and each once.
  std::vector<int> lines() const;

  bool operator==(const ClassOutline&) const = default;
};

// Coverage in a form that owes nothing to the probes, so that runs can be united without the app.
struct CodeMarks {
  std::vector<ClassOutline> outline;  // of the app's own classes, by name
  Marks own;
  std::optional<Marks> own_without_calls;  // empty if no callback was called
  Marks libraries;
  // Rises when a version of Capuchin counts other lines or methods of the same app. 0 is 0.1's.
  std::uint32_t counting_rules = 0;

  // Whether `own` has one mark for each part of the outline.
  bool is_sound() const;
  // Whether they count the same code, or differ in their rules.
  bool can_unite(const CodeMarks& other) const;
  // Under different rules the later ones hold, and what both have counted is matched by its name.
  void unite(const CodeMarks& other);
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

// Of either list of ProbeHits: 1 for each probe that was hit at all, else 0.
std::vector<std::uint8_t> ever_hit(const std::vector<std::uint32_t>& first);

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
  // Works out `own`, `by_calls_alone`, `libraries` and `classes`, unless there are no marks.
  void count_marks();
  // The part of the app's own code, in its finest unit, that no real event has run.
  Ratio unreached() const;

  CodeMarks marks;
  CodeCoverage own;
  std::optional<CodeCoverage> by_calls_alone;  // the part of `own` that only direct calls reached
  CodeCoverage libraries;
  Ratio activities;
  std::vector<std::string> packages;  // that were taken as the app's own
  bool all_code = false;              // obfuscation mixed the libraries in, so all code counts
  bool is_estimated = false;          // or else, what is the app's own has been estimated
  std::vector<CoveredClass> classes;  // the app's own, by name
  std::vector<Progress> history;
  std::vector<std::string> missed_activities;
};

}  // namespace capuchin
