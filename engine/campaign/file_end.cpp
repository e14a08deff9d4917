#include "campaign/file_end.h"

#include <algorithm>

namespace capuchin {
namespace {

// Code that is written in a row skips no more lines than this.
constexpr int longest_step = 12;

int first_line_of(const LineOrder& method) { return std::ranges::min(method); }

// The methods must be sorted by their first lines.
int last_sure_line(const std::vector<LineOrder>& methods) {
  int last = first_line_of(methods.back());
  for (const LineOrder& method : methods) {
    int current = first_line_of(method);
    for (const int line : method) {
      if (line > last && line - current > longest_step) continue;
      current = line;
      last = std::max(last, line);
    }
  }
  return last;
}

}  // namespace

std::optional<int> first_inlined_line(std::vector<LineOrder> methods) {
  // A method of one line, such as the getter of a delegated property, may be all inlined code.
  std::erase_if(methods, [](const LineOrder& method) {
    return std::ranges::adjacent_find(method, std::not_equal_to()) == method.end();
  });
  if (methods.empty()) return std::nullopt;
  std::ranges::stable_sort(methods, {}, first_line_of);
  const int last = last_sure_line(methods);
  std::optional<int> first;
  for (const LineOrder& method : methods) {
    bool comes_back = false;
    for (std::size_t i = method.size() - 1; i > 0; --i) {
      const int line = method[i];
      comes_back |= line <= last;
      if (comes_back && line > last && line - method[i - 1] > longest_step)
        first = std::min(first.value_or(line), line);
    }
  }
  return first;
}

}  // namespace capuchin
