#include <fmt/format.h>

#include <algorithm>

#include "model/code/app_code.h"
#include "model/code/covered_files.h"
#include "report/html/sections.h"
#include "report/plain_words.h"

namespace capuchin {
namespace {

void add_chart(HtmlPage& page, const Report& report) {
  constexpr double left = 50;
  constexpr double width = 1000;
  constexpr double bottom = 190;
  constexpr double height = 180;
  constexpr int ticks = 4;
  const Coverage& coverage = report.coverage;
  const double seconds = std::max(report.seconds.exploring, coverage.history.back().at.seconds);
  const auto total = static_cast<double>(coverage.own.finest().total);
  page.add(
      R"(<div class="card scrolls"><p>The share of {} that had run, over time</p>)"
      R"(<svg class="chart" viewBox="0 0 1080 218" role="img" aria-label="Coverage over time">)",
      coverage.own.finest_unit());
  for (int tick = 0; tick <= ticks; ++tick) {
    const double y = bottom - height * tick / ticks;
    page.add(
        R"(<line x1="{0}" x2="{1}" y1="{2}" y2="{2}"/><text x="{3}" y="{4}" text-anchor="end">{5}%</text>)",
        left, left + width, y, left - 8, y + 4, 100 * tick / ticks);
    page.add(R"(<text x="{}" y="{}" text-anchor="middle">{:.{}f} s</text>)",
             left + width * tick / ticks, bottom + 20, seconds * tick / ticks,
             seconds < 20 ? 1 : 0);
  }
  page.add(R"(<path d="M{} {})", left, bottom);
  for (const Progress& step : coverage.history)
    page.add("H{:.0f}V{:.1f}", left + width * step.at.seconds / seconds,
             bottom - height * static_cast<double>(step.covered) / total);
  page.add(R"(H{}V{}"/></svg></div>)", left + width, bottom);
}

void add_cells(HtmlPage& page, std::string_view name, const CodeCoverage& sum) {
  page.add("<span>{}</span>", name.empty() ? "(no package)" : name);
  for (const Ratio& ratio : {sum.lines, sum.methods, sum.branches}) {
    if (ratio.total == 0) {
      page.add("<span></span>");
    } else {
      page.add(
          R"(<span><meter max="100" value="{0}"></meter>{0}% <span class="dim">of {1}</span></span>)",
          percent_of(ratio), ratio.total);
    }
  }
}

}  // namespace

void add_coverage(HtmlPage& page, const Report& report) {
  // With all code counted there may be tens of thousands, and jacoco.xml has them.
  constexpr std::size_t max_classes_each = 300;
  const Coverage& coverage = report.coverage;
  page.add(R"(<h2 id="coverage">Coverage</h2>)");
  if (coverage.all_code) {
    page.add(
        "<p>All code was counted, since the app's own cannot be told from its libraries'. "
        "<code>--mapping</code> tells them apart.</p>");
  } else if (coverage.is_estimated) {
    page.add(
        "<p>The app's own code is obfuscated, so what belongs to it is an estimate. "
        "<code>--mapping</code> makes it exact.</p>");
  } else {
    page.add("<p>Counted as the app's own: {}.</p>",
             fmt::format("{}", fmt::join(coverage.packages, ", ")));
  }
  if (coverage.by_calls_alone) page.add("<p>{}</p>", calls_share(coverage));
  if (!coverage.history.empty() && report.seconds.exploring > 0) add_chart(page, report);

  page.add(
      R"(<div class="card"><div class="row dim"><span>Package and class</span><span>Lines</span><span>Methods</span><span>Branches</span></div>)");
  for (const auto& [name, package] : packages_of(coverage.classes)) {
    std::vector<const CoveredClass*> classes;
    for (const auto& [file_name, file] : package.files)
      classes.insert(classes.end(), file.classes.begin(), file.classes.end());
    page.add(R"(<details><summary class="row">)");
    add_cells(page, name, package.sum);
    page.add("</summary>\n");
    for (const CoveredClass* each :
         std::span(classes).first(std::min(classes.size(), max_classes_each))) {
      page.add(R"(<div class="row">)");
      add_cells(page, simple_name(each->name), each->sum);
      page.add("</div>\n");
    }
    if (classes.size() > max_classes_each)
      page.add(R"(<p class="dim">and {} more, which jacoco.xml lists</p>)",
               classes.size() - max_classes_each);
    page.add("</details>");
  }
  page.add("</div>\n");
}

}  // namespace capuchin
