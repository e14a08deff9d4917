#include "saved/file.h"

#include <fmt/format.h>

#include <utility>

#include "base/file.h"
#include "base/hash.h"
#include "base/version.h"
#include "execute/trace_fields.h"
#include "formats/binary.h"
#include "report/report_fields.h"
#include "search/graph/screen_graph.h"

namespace capuchin {
namespace {

constexpr std::size_t size_limit = std::size_t{1} << 30;
// The worker has no room for more.
constexpr std::uint32_t max_probes = 64U << 20;

// One of the lists of ProbeHits, without its zeros.
struct SparseHits {
  std::vector<std::uint32_t> gaps;  // the probes without a hit before each one with
  std::vector<std::uint32_t> moments;

  static SparseHits of(const std::vector<std::uint32_t>& all) {
    SparseHits hits;
    std::uint32_t gap = 0;
    for (const std::uint32_t moment : all) {
      if (moment == 0) {
        ++gap;
      } else {
        hits.gaps.push_back(std::exchange(gap, 0));
        hits.moments.push_back(moment);
      }
    }
    return hits;
  }

  std::vector<std::uint32_t> whole(std::size_t probes, std::size_t last_moment) const {
    require_sound(gaps.size() == moments.size() && probes <= max_probes, "coverage");
    std::vector<std::uint32_t> all(probes);
    for (std::size_t index = 0, probe = 0; index < gaps.size(); ++index) {
      probe += gaps[index];
      require_sound(probe < probes && moments[index] <= last_moment, "coverage");
      all[probe++] = moments[index];
    }
    return all;
  }

  void fields(auto& list) {
    list(1, gaps);
    list(2, moments);
  }
};

// The first files had a message for each of two strategies, in place of Report::statistics.
void migrate_statistics(binary::Reader& list, Report& report) {
  using Length = std::pair<std::uint64_t, std::uint64_t>;
  std::optional<std::string> search;
  std::optional<std::string> mutants;
  list(22, search);
  list(23, mutants);
  const auto read_counts = [](auto& message, int number, const auto& names, Statistics& into) {
    for (const char* name : names) message(number++, into.counts[name]);
  };
  auto read_search = [&](auto& message) {
    Statistics& into = report.statistics["concolic"];
    std::vector<Length> lengths;
    message(1, lengths);
    read_counts(message, 2, std::array{"questions", "unsolved", "divergences", "cut"}, into);
    message(6, into.flags["finished"]);
    std::vector<Statistics::Counts>& rows = into.tables["lengths"];
    for (const auto& [sequences, read_only] : lengths)
      rows.push_back({{"sequences", sequences}, {"read_only", read_only}});
  };
  auto read_mutants = [&](auto& message) {
    read_counts(message, 1, std::array{"seeds", "started", "finished", "skipped"},
                report.statistics["independence"]);
  };
  if (search) read_binary(*search, read_search);
  if (mutants) read_binary(*mutants, read_mutants);
}

}  // namespace

void fields(auto& list, Bucket& bucket) {
  if (list.reads) bucket.traces.resize(1);
  list(1, bucket.signature);
  list(2, bucket.found_by);
  list(3, bucket.count);
  list(4, bucket.traces.front());
}

void fields(auto& list, ProbeHits& hits) {
  std::size_t count = hits.first.size();
  SparseHits first = SparseHits::of(hits.first);
  std::optional<SparseHits> without_calls;
  if (!hits.first_without_calls.empty()) without_calls = SparseHits::of(hits.first_without_calls);
  list(2, count);
  list(3, first);
  list(4, without_calls);
  list(5, hits.moments);
  if (!list.reads) return;
  hits.first = first.whole(count, hits.moments.size());
  if (without_calls) hits.first_without_calls = without_calls->whole(count, hits.moments.size());
}

void fields(auto& list, Requirements::Screen& screen) {
  list(1, screen.rule);
  list(2, screen.words);
}

void fields(auto& list, Shard& shard) {
  list(1, shard.number);
  list(2, shard.count);
  require_sound(shard.number >= 1 && shard.number <= shard.count, "list of shards");
}

// The highest number in use, here and in the Report, is 44.
void fields(auto& list, SavedRun& run) {
  ExplorationState& exploration = run.exploration;
  list.include(run.report);
  if constexpr (std::remove_reference_t<decltype(list)>::reads)
    migrate_statistics(list, run.report);
  list(24, exploration.open_cases);
  list(25, exploration.model);
  list(26, exploration.prefixes);
  list(27, [&](auto& probes) {
    probes(1, exploration.probe_numbering, field::hash);
    probes.include(exploration.probes);
  });
  list(28, exploration.saw_widgets);
  list(29, exploration.matched_rules);
  list(42, exploration.progress.shared);
  list(43, exploration.progress.intents);
  list(44, exploration.progress.strategies);
  list(30, run.budget_seconds, stored_measure);
  list(31, run.budget_events);
  list(32, run.requirements.min_coverage, stored_measure);
  list(33, run.requirements.screens);
  list(34, run.shards);
  list(35, run.replay_options);
  list(36, run.app_path);
  list(37, std::string(program_version()));  // for whoever looks into the file
}

std::string first_line_for(std::string_view content) {
  return fmt::format("capuchin-run {} {}\n", saved_run_format, sha256_hex(as_bytes(content)));
}

std::string encoded(const SavedRun& run) {
  const std::string content = to_binary(run);
  return first_line_for(content) + content;
}

SavedRun decoded(std::string_view file) {
  if (!file.starts_with("capuchin-run ")) throw BadInput("it is not a saved run");
  if (!file.starts_with(fmt::format("capuchin-run {} ", saved_run_format)))
    throw BadInput("it is in the format of a later version of Capuchin");
  if (file.size() > size_limit)
    throw BadInput(fmt::format("it is larger than the limit of {} GB", size_limit >> 30));
  const std::string_view content = file.substr(file.find('\n') + 1);
  if (!file.starts_with(first_line_for(content))) throw BadInput("it is damaged or cut short");
  auto run = from_binary<SavedRun>(content);
  ScreenGraph().absorb(run.exploration.model);
  return run;
}

std::filesystem::path saved_run_in(const std::filesystem::path& folder) {
  const std::filesystem::path next = folder / file_names::next_saved_run;
  return std::filesystem::exists(next) ? next : folder / file_names::saved_run;
}

SavedRun read_saved_run(const std::filesystem::path& path) {
  const auto name = std::filesystem::is_directory(path) ? saved_run_in(path) : path;
  const MappedFile file(name);
  try {
    return decoded(as_text(file.bytes()));
  } catch (const BadInput& fault) {
    throw BadInput(fmt::format("cannot use {}: {}", name.string(), fault.what()));
  }
}

}  // namespace capuchin
