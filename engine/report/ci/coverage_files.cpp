#include "base/version.h"
#include "model/code/app_code.h"
#include "model/code/covered_files.h"
#include "report/ci/formats.h"
#include "report/ci/xml.h"

namespace capuchin {
namespace {

std::string lcov_methods(const CoveredFile& file) {
  std::string names;
  std::string hits;
  Ratio sum;
  for (const CoveredClass* each : file.classes) {
    for (const CoveredMethod& method : each->methods) {
      if (method.line == 0) continue;
      const std::string name = replaced(printable(fmt::format("{}.{}{}", simple_name(each->name),
                                                              method.name, method.descriptor)),
                                        ",", "_");
      names += fmt::format("FN:{},{}\n", method.line, name);
      hits += fmt::format("FNDA:{},{}\n", method.sum.methods.covered, name);
      sum.add(method.sum.methods);
    }
  }
  return fmt::format("{}{}FNF:{}\nFNH:{}\n", names, hits, sum.total, sum.covered);
}

std::string lcov_lines(const CoveredFile& file) {
  std::string branches;
  std::string lines;
  Ratio branch_sum;
  for (const auto& [number, line] : file.lines) {
    for (std::uint64_t branch = 0; branch < line.branches.total; ++branch)
      branches += fmt::format("BRDA:{},0,{},{}\n", number, branch,
                              !line.covered                    ? "-"
                              : branch < line.branches.covered ? "1"
                                                               : "0");
    branch_sum.add(line.branches);
    lines += fmt::format("DA:{},{:d}\n", number, line.covered);
  }
  return fmt::format("{}BRF:{}\nBRH:{}\n{}LF:{}\nLH:{}\n", branches, branch_sum.total,
                     branch_sum.covered, lines, file.sum.lines.total, file.sum.lines.covered);
}

// Instructions are not counted, so a line stands for one.
void add_counters(pugi::xml_node parent, const CodeCoverage& sum) {
  for (const auto& [type, ratio] : {std::pair{"INSTRUCTION", sum.finest()},
                                    {"BRANCH", sum.branches},
                                    {"LINE", sum.lines},
                                    {"METHOD", sum.methods}}) {
    if (ratio.total > 0)
      add_element(
          parent, "counter",
          {{"type", type}, {"missed", ratio.total - ratio.covered}, {"covered", ratio.covered}});
  }
}

void add_class(pugi::xml_node package, const CoveredClass& each) {
  const pugi::xml_node element = add_element(
      package, "class", {{"name", folder_of(each.name)}, {"sourcefilename", each.file}});
  for (const CoveredMethod& method : each.methods) {
    pugi::xml_node child =
        add_element(element, "method", {{"name", method.name}, {"desc", method.descriptor}});
    if (method.line > 0) child.append_attribute("line") = method.line;
    add_counters(child, method.sum);
  }
  add_counters(element, each.sum);
}

void add_source_file(pugi::xml_node package, const std::string& name, const CoveredFile& file) {
  const pugi::xml_node element = add_element(package, "sourcefile", {{"name", name}});
  for (const auto& [number, line] : file.lines) {
    add_element(element, "line",
                {{"nr", number},
                 {"mi", line.covered ? 0 : 1},
                 {"ci", line.covered ? 1 : 0},
                 {"mb", line.branches.total - line.branches.covered},
                 {"cb", line.branches.covered}});
  }
  add_counters(element, file.sum);
}

}  // namespace

std::string lcov(const Coverage& coverage, const Sources& sources) {
  std::string text;
  for (const auto& [name, package] : packages_of(coverage.classes)) {
    for (const auto& [file_name, file] : package.files) {
      if (file.lines.empty()) continue;
      text += fmt::format(
          "TN:capuchin_{}\nSF:{}\n{}{}end_of_record\n", replaced(program_version(), ".", "_"),
          printable(sources.path_of(name, file_name)), lcov_methods(file), lcov_lines(file));
    }
  }
  return text;
}

std::string jacoco_xml(const Report& report) {
  pugi::xml_document document;
  document.append_child(pugi::node_doctype)
      .set_value(R"(report PUBLIC "-//JACOCO//DTD Report 1.1//EN" "report.dtd")");
  const pugi::xml_node root = add_element(document, "report", {{"name", report.app.package}});
  add_element(root, "sessioninfo",
              {{"id", fmt::format("Capuchin {}", program_version())}, {"start", 0}, {"dump", 0}});
  CodeCoverage all;
  for (const auto& [name, package] : packages_of(report.coverage.classes)) {
    const pugi::xml_node element = add_element(root, "package", {{"name", folder_of(name)}});
    for (const auto& [file_name, file] : package.files) {
      for (const CoveredClass* each : file.classes) add_class(element, *each);
    }
    for (const auto& [file_name, file] : package.files) add_source_file(element, file_name, file);
    add_counters(element, package.sum);
    all.add(package.sum);
  }
  add_counters(root, all);
  return text_of(document);
}

}  // namespace capuchin
