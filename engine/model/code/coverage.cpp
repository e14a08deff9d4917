#include "model/code/coverage.h"

#include <algorithm>
#include <set>

#include "model/code/covered_files.h"

namespace capuchin {
namespace {

void add_marks(std::vector<bool>& marks, const std::vector<bool>& more) {
  for (std::size_t index = 0; index < more.size(); ++index) {
    if (more[index]) marks.at(index) = true;
  }
}

Ratio ratio_of(const std::vector<bool>& marks) {
  return {static_cast<std::uint64_t>(std::ranges::count(marks, true)), marks.size()};
}

// Hands out marks in the order of the outline.
class Counter {
 public:
  explicit Counter(const Marks& marks) : marks_(marks) {}

  CoveredClass count(const ClassOutline& outline) {
    CoveredClass covered{outline.name, outline.file};
    for (const int line : outline.lines()) {
      covered.lines[line].covered = marks_.lines.at(line_++);
      covered.sum.lines.count(covered.lines[line].covered);
    }
    for (const ClassOutline::Method& method : outline.methods) {
      CodeCoverage sum;
      sum.methods.count(marks_.methods.at(method_++));
      for (const int line : method.branch_lines) {
        const bool taken = marks_.branches.at(branch_++);
        sum.branches.count(taken);
        if (line > 0) covered.lines[line].branches.count(taken);
      }
      covered.sum.add(sum);
      for (const int line : method.lines) sum.lines.count(covered.lines[line].covered);
      covered.methods.push_back(
          {method.name, method.descriptor, method.lines.empty() ? 0 : method.lines.front(), sum});
    }
    return covered;
  }

 private:
  const Marks& marks_;
  std::size_t line_ = 0;
  std::size_t method_ = 0;
  std::size_t branch_ = 0;
};

std::vector<CoveredClass> classes_of(const std::vector<ClassOutline>& outline, const Marks& marks) {
  std::vector<CoveredClass> classes;
  classes.reserve(outline.size());
  Counter counter(marks);
  for (const ClassOutline& each : outline) classes.push_back(counter.count(each));
  return classes;
}

CodeCoverage sum_of(const std::vector<CoveredClass>& classes) {
  CodeCoverage sum;
  for (const auto& [name, package] : packages_of(classes)) sum.add(package.sum);
  return sum;
}

// Calls `visit` with each mark's name and the list that it is in, in the order of the marks.
template <typename Visit>
void for_each_mark(const std::vector<ClassOutline>& outline, Visit visit) {
  for (const ClassOutline& each : outline) {
    for (const int line : each.lines())
      visit(each.name + " " + std::to_string(line), &Marks::lines);
    for (const ClassOutline::Method& method : each.methods) {
      const std::string name = each.name + "." + method.name + method.descriptor;
      visit(name, &Marks::methods);
      std::map<int, int> on_line;
      for (const int line : method.branch_lines) {
        visit(name + " " + std::to_string(line) + " " + std::to_string(on_line[line]++),
              &Marks::branches);
      }
    }
  }
}

Marks transferred(const Marks& marks, const std::vector<ClassOutline>& from,
                  const std::vector<ClassOutline>& to) {
  std::set<std::string> covered;
  Marks passed;
  for_each_mark(from, [&](const std::string& name, auto list) {
    if ((marks.*list).at((passed.*list).size())) covered.insert(name);
    (passed.*list).push_back(true);
  });
  Marks result;
  for_each_mark(to, [&](const std::string& name, auto list) {
    (result.*list).push_back(covered.contains(name));
  });
  return result;
}

// Libraries have no outline, so their marks are lost.
CodeMarks recounted(const CodeMarks& marks, const CodeMarks& pattern) {
  CodeMarks result = pattern;
  result.own = transferred(marks.own, marks.outline, pattern.outline);
  result.own_without_calls.reset();
  if (marks.own_without_calls)
    result.own_without_calls =
        transferred(*marks.own_without_calls, marks.outline, pattern.outline);
  return result;
}

}  // namespace

CodeCoverage Marks::sum() const { return {ratio_of(lines), ratio_of(methods), ratio_of(branches)}; }

bool Marks::is_shaped_like(const Marks& other) const {
  return lines.size() == other.lines.size() && methods.size() == other.methods.size() &&
         branches.size() == other.branches.size();
}

void Marks::unite(const Marks& other) {
  add_marks(lines, other.lines);
  add_marks(methods, other.methods);
  add_marks(branches, other.branches);
}

std::vector<int> ClassOutline::lines() const {
  std::set<int> all;
  for (const Method& method : methods) all.insert(method.lines.begin(), method.lines.end());
  return {all.begin(), all.end()};
}

bool CodeMarks::is_sound() const {
  std::size_t lines = 0;
  std::size_t methods = 0;
  std::size_t branches = 0;
  for (const ClassOutline& each : outline) {
    lines += each.lines().size();
    methods += each.methods.size();
    for (const ClassOutline::Method& method : each.methods) branches += method.branch_lines.size();
  }
  return own.lines.size() == lines && own.methods.size() == methods &&
         own.branches.size() == branches &&
         (!own_without_calls || own_without_calls->is_shaped_like(own));
}

bool CodeMarks::can_unite(const CodeMarks& other) const {
  return counting_rules != other.counting_rules ||
         (outline == other.outline && libraries.is_shaped_like(other.libraries));
}

void CodeMarks::unite(const CodeMarks& other) {
  if (counting_rules > other.counting_rules) return unite(recounted(other, *this));
  if (counting_rules < other.counting_rules) *this = recounted(*this, other);
  if (other.own_without_calls && !own_without_calls) own_without_calls = own;
  if (own_without_calls)
    own_without_calls->unite(other.own_without_calls ? *other.own_without_calls : other.own);
  own.unite(other.own);
  libraries.unite(other.libraries);
}

void Coverage::count_marks() {
  if (marks.own.methods.empty() && marks.libraries.methods.empty()) return;
  classes = classes_of(marks.outline, marks.own);
  own = sum_of(classes);
  libraries = marks.libraries.sum();
  if (!marks.own_without_calls) return;
  const CodeCoverage without_calls = sum_of(classes_of(marks.outline, *marks.own_without_calls));
  CodeCoverage& apart = by_calls_alone.emplace(own);
  for (const auto part : {&CodeCoverage::lines, &CodeCoverage::methods, &CodeCoverage::branches})
    (apart.*part).covered -= std::min((without_calls.*part).covered, (own.*part).covered);
}

std::vector<std::uint8_t> ever_hit(const std::vector<std::uint32_t>& first) {
  std::vector<std::uint8_t> marks(first.size());
  std::ranges::transform(first, marks.begin(), [](std::uint32_t hit) { return hit != 0; });
  return marks;
}

Ratio Coverage::unreached() const {
  const Ratio& code = own.finest();
  return {code.total - code.covered + (by_calls_alone ? by_calls_alone->finest().covered : 0),
          code.total};
}

}  // namespace capuchin
