#pragma once

#include "report/html/page.h"
#include "report/presentation.h"

namespace capuchin {

void add_finding(HtmlPage& page, const Finding& finding, const Report& report,
                 const Presentation& presentation);
void add_coverage(HtmlPage& page, const Report& report);
void add_map(HtmlPage& page, const ScreenMap& map);

inline std::uint64_t percent_of(const Ratio& ratio) {
  return ratio.total == 0 ? 0 : ratio.covered * 100 / ratio.total;
}

}  // namespace capuchin
