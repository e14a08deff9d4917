#include "cli/verdict.h"

#include <unistd.h>

#include <iostream>

#include "base/text.h"
#include "cli/app_options.h"
#include "report/summary.h"

namespace capuchin {
namespace {

bool wants_colour() {
  return ::isatty(STDOUT_FILENO) != 0 && environment_variable("NO_COLOR").empty() &&
         environment_variable("TERM") != "dumb";
}

}  // namespace

ExitCode tell_verdict(const Report& report, const Presentation& presentation) {
  if (!report.reason.empty()) std::cerr << "capuchin: " << printable(report.reason) << '\n';
  std::cout << (report.findings.empty() ? "" : "\n")
            << summary(report, presentation, wants_colour()) << std::flush;
  return exit_code(report, presentation.fail_on);
}

}  // namespace capuchin
