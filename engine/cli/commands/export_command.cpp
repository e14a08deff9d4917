#include "cli/commands/export_command.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ostream>

#include "base/error.h"
#include "base/text.h"
#include "report/export/export.h"

namespace capuchin {
namespace {

struct Format {
  std::string_view name;
  Exported (*write)(const SavedFinding&);
};

constexpr auto formats = std::to_array<Format>({{"maestro", export_maestro},
                                                {"robo", export_robo},
                                                {"adb", export_adb},
                                                {"monkey", export_monkey},
                                                {"uiautomator", export_uiautomator}});

}  // namespace

std::vector<std::string> export_formats() {
  std::vector<std::string> names(formats.size());
  std::ranges::transform(formats, names.begin(), &Format::name);
  return names;
}

void run_export(const std::filesystem::path& finding, const std::string& format, std::ostream& out,
                std::ostream& warnings) {
  const auto* chosen = std::ranges::find(formats, format, &Format::name);
  if (chosen == formats.end())
    throw BadInput(fmt::format("--as must be one of {}, not \"{}\"",
                               fmt::join(export_formats(), ", "), format));
  const SavedFinding saved = read_finding(finding);
  if (saved.app.package.empty() || saved.sequence.entry.component.empty())
    throw BadInput(finding.string() + " does not say which app it is of, and how that is started");
  const Exported exported = chosen->write(saved);
  if (!(out << exported.text << std::flush)) throw Error("the script could not be written");
  for (const std::string& warning : exported.warnings)
    warnings << "capuchin: " << printable(warning) << '\n';
}

}  // namespace capuchin
