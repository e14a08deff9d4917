#include "saved/verdict.h"

#include <fmt/format.h>

#include <cmath>

#include "report/verdict_words.h"
#include "report/walls/walls.h"

namespace capuchin {
namespace {

std::string missing_shard(const std::set<Shard>& shards) {
  for (const Shard& shard : shards) {
    const Shard next{shard.number % shard.count + 1, shard.count};
    if (!shards.contains(next)) return fmt::format("lacks shard {}/{}", next.number, next.count);
  }
  return {};
}

std::vector<std::string> shortfalls(const SavedRun& run) {
  std::vector<std::string> parts;
  if (std::string missing = missing_shard(run.shards); !missing.empty())
    parts.push_back(std::move(missing));
  for (const Requirements::Screen& screen : run.requirements.screens) {
    if (!run.exploration.matched_rules.contains(screen.rule))
      parts.push_back("never reached " + screen.words);
  }
  const CodeCoverage& own = run.report.coverage.own;
  const Ratio& code = own.finest();
  const double percent =
      code.total == 0 ? 0
                      : 100 * static_cast<double>(code.covered) / static_cast<double>(code.total);
  if (const auto least = run.requirements.min_coverage; least && percent < *least) {
    parts.push_back(fmt::format("covered {:g}% of {}, where {:g}% is required",
                                std::floor(percent * 10) / 10, own.finest_unit(), *least));
  }
  return parts;
}

}  // namespace

void judge_progress(SavedRun& run) {
  Report& report = run.report;
  report.walls = find_walls(report.map, report.coverage);
  if (!report.launched && report.walls.empty()) report.walls = walls_at_the_start(report.limits);
  std::vector<std::string> parts = shortfalls(run);
  std::vector<std::string> walls;
  for (const Wall& wall : report.walls) {
    if (wall.stuck) walls.push_back(plain_words(wall));
  }
  if (!walls.empty()) parts.push_back(fmt::format("stayed at a wall: {}", fmt::join(walls, ", ")));
  if (report.reason.empty() && !parts.empty())
    report.reason = fmt::format("the run {}", fmt::join(parts, ", and "));
}

}  // namespace capuchin
