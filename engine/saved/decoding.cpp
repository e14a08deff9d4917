#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/file.h"
#include "explore/screen_graph.h"
#include "report/file_names.h"
#include "report/json.h"
#include "report/names.h"
#include "saved/file.h"
#include "saved_run.pb.h"

namespace capuchin {
namespace {

constexpr std::size_t size_limit = std::size_t{1} << 30;
// The worker has no room for more.
constexpr std::uint32_t max_probes = 64U << 20;
constexpr int max_pages = 20'000;

void require(bool holds, std::string_view part) {
  if (!holds) throw BadInput(fmt::format("its {} is damaged", part));
}

template <typename Container, typename Field>
Container all_of(const Field& field) {
  return Container(field.begin(), field.end());
}

template <typename Field, typename Read>
auto each_of(const Field& field, Read read) {
  std::vector<decltype(read(*field.begin()))> values;
  values.reserve(static_cast<std::size_t>(field.size()));
  for (const auto& item : field) values.push_back(read(item));
  return values;
}

using Texts = std::vector<std::string>;

template <typename Enumeration>
Enumeration named(const std::string& name) {
  const std::optional<Enumeration> value = value_named<Enumeration>(name);
  if (!value) throw BadInput(fmt::format("it has the unknown name {:?}", name.substr(0, 40)));
  return *value;
}

double measure_of(double number) {
  require(number >= 0 && number < 1e12, "tally");
  return number;
}

int coordinate(int value) { return std::clamp(value, -100'000, 100'000); }

Rect read_rect(const google::protobuf::RepeatedField<std::int32_t>& sides) {
  require(sides.size() == 4, "finding");
  return {coordinate(sides[0]), coordinate(sides[1]), coordinate(sides[2]), coordinate(sides[3])};
}

Thrown read_thrown(const stored::Symptom::Thrown& thrown) {
  return {thrown.class_name(), thrown.message(), each_of(thrown.frames(), [](const auto& frame) {
            return StackFrame{frame.class_name(), frame.method(), frame.file(), frame.line(),
                              frame.in_apk()};
          })};
}

Symptom read_symptom(const stored::Symptom& in) {
  // The id becomes the name of a file.
  require(in.id().size() == 8 &&
              in.id().find_first_not_of("0123456789abcdef") == std::string::npos &&
              !in.chain().empty(),
          "finding");
  Symptom symptom{in.id(),
                  in.exception(),
                  in.message(),
                  all_of<Texts>(in.frames()),
                  in.app_frame(),
                  {.thread = in.thread(),
                   .chain = each_of(in.chain(), read_thrown),
                   .kind = named<FindingKind>(in.kind())},
                  all_of<std::set<std::string>>(in.former_ids())};
  if (const auto& contrast = in.contrast(); in.has_contrast()) {
    symptom.crash.contrast = {contrast.cause(), read_rect(contrast.expected()),
                              read_rect(contrast.actual())};
  }
  return symptom;
}

Still read_still(const stored::Finding::Still& still) {
  return {still.activity(), coordinate(still.width()), coordinate(still.height()), still.png()};
}

Finding read_saved_finding(const stored::Finding& in) {
  Finding finding{.symptom = read_symptom(in.symptom()),
                  .verdict = named<Verdict>(in.verdict()),
                  .triaged = in.triaged(),
                  .shortened = in.shortened(),
                  .found_by = in.found_by(),
                  .count = in.count(),
                  .sequence = parse_sequence(in.sequence()),
                  .screens = all_of<std::vector<Fingerprint>>(in.screens()),
                  .screenshot = in.screenshot(),
                  .stills = each_of(in.stills(), read_still),
                  .ends = each_of(in.ends(), read_still),
                  .log = in.log(),
                  .known = in.known(),
                  .unchanged_since = in.unchanged_since()};
  if (in.has_culprit()) finding.culprit = in.culprit();
  if (const auto& given = in.suppression(); in.has_suppression())
    finding.suppression = {finding.symptom.id, given.reason(), given.until(), given.expired()};
  const std::size_t steps = finding.sequence.events.size();
  require(finding.screens.size() == steps && finding.stills.size() <= steps &&
              finding.ends.size() <= 2 && (!finding.culprit || *finding.culprit < steps),
          "finding");
  return finding;
}

Trace read_trace(const stored::Trace& in) {
  Trace trace{.sequence = parse_sequence(in.sequence())};
  const auto steps = static_cast<int>(trace.sequence.events.size());
  require(in.places_size() == 4 * steps && in.possible_after_size() == steps, "sequence");
  for (int step = 0; step < steps; ++step) {
    const auto part = [&](int index) { return in.places(4 * step + index); };
    const std::uint32_t footing = step < in.footings_size() ? in.footings(step) : 0;
    require(footing <= static_cast<std::uint32_t>(Footing::request), "sequence");
    trace.places.push_back({part(0), part(1), part(2), part(3), static_cast<Footing>(footing)});
    require(std::cmp_less_equal(in.possible_after(step), step), "sequence");
    trace.possible_after.push_back(in.possible_after(step));
  }
  return trace;
}

Sighting read_sighting(const stored::Sighting& in) {
  return {.symptom = read_symptom(in.symptom()),
          .found_by = in.found_by(),
          .count = in.count(),
          .traces = {read_trace(in.trace())}};
}

Glimpse read_glimpse(const stored::Glimpse& in) {
  return {in.activity(), all_of<Texts>(in.texts()), in.png()};
}

std::map<std::string, Encounters> read_obstacles(const stored::Page& in) {
  std::map<std::string, Encounters> obstacles;
  for (const auto& each : in.obstacles()) obstacles[each.what()] = {each.count(), each.fatal()};
  return obstacles;
}

ScreenMap read_map(const stored::Run& run) {
  require(run.map_size() <= max_pages, "map");
  const auto is_page = [&](std::uint32_t index) { return std::cmp_less(index, run.map_size()); };
  return each_of(run.map(), [&](const stored::Page& in) {
    require(std::ranges::all_of(in.links(), is_page), "map");
    require(!in.has_parent() || (is_page(in.parent()) &&
                                 run.map(static_cast<int>(in.parent())).depth() < in.depth()),
            "map");
    return MapPage{read_glimpse(in.glimpse()),
                   named<WindowKind>(in.window()),
                   parse_sequence(in.way()),
                   in.has_parent() ? std::optional<std::size_t>(in.parent()) : std::nullopt,
                   all_of<std::set<std::size_t>>(in.links()),
                   all_of<std::set<std::string>>(in.names()),
                   in.visits(),
                   all_of<std::set<Fingerprint>>(in.layouts()),
                   all_of<std::set<Fingerprint>>(in.families()),
                   in.depth(),
                   in.reached_by_user(),
                   in.takes_input(),
                   read_obstacles(in)};
  });
}

Moment read_moment(const stored::Moment& in) { return {in.events(), measure_of(in.seconds())}; }

std::vector<bool> read_bits(const stored::Coverage::Bits& in) {
  require(in.count() <= 8 * in.packed().size(), "coverage");
  std::vector<bool> bits(in.count());
  for (std::size_t index = 0; index < bits.size(); ++index)
    bits[index] = (in.packed()[index / 8] >> index % 8 & 1) != 0;
  return bits;
}

Marks read_marks(const stored::Coverage::Marks& in) {
  return {read_bits(in.lines()), read_bits(in.methods()), read_bits(in.branches())};
}

ClassOutline read_outline(const stored::Coverage::Class& in) {
  return {in.name(), in.file(), each_of(in.methods(), [](const auto& method) {
            return ClassOutline::Method{method.name(), method.types(),
                                        all_of<std::vector<int>>(method.lines()),
                                        all_of<std::vector<int>>(method.branch_lines())};
          })};
}

Coverage read_coverage(const stored::Coverage& in) {
  Coverage coverage{.marks = {.outline = each_of(in.outline(), read_outline),
                              .own = read_marks(in.own()),
                              .libraries = read_marks(in.libraries()),
                              .counting_rules = in.counting_rules()},
                    .packages = all_of<Texts>(in.packages()),
                    .all_code = in.all_code(),
                    .is_estimated = in.estimated(),
                    .history = each_of(in.history(),
                                       [](const auto& progress) {
                                         return Progress{read_moment(progress.at()),
                                                         progress.covered()};
                                       }),
                    .missed_activities = all_of<Texts>(in.missed_activities())};
  if (in.has_own_without_calls())
    coverage.marks.own_without_calls = read_marks(in.own_without_calls());
  require(coverage.marks.is_sound() && in.reached_activities() <= max_pages, "coverage");
  coverage.count_marks();
  coverage.activities = {in.reached_activities(),
                         in.reached_activities() + coverage.missed_activities.size()};
  return coverage;
}

std::vector<std::uint32_t> read_hits(const stored::Probes::Hits& in, const stored::Probes& all) {
  require(in.gaps_size() == in.moments_size() && all.count() <= max_probes, "coverage");
  std::vector<std::uint32_t> moments(all.count());
  std::size_t probe = 0;
  for (int index = 0; index < in.gaps_size(); ++index) {
    probe += in.gaps(index);
    require(probe < moments.size() && std::cmp_less_equal(in.moments(index), all.moments_size()),
            "coverage");
    moments[probe++] = in.moments(index);
  }
  return moments;
}

ProbeHits read_probes(const stored::Probes& in) {
  ProbeHits hits{.first = read_hits(in.first(), in), .moments = each_of(in.moments(), read_moment)};
  if (in.has_first_without_calls())
    hits.first_without_calls = read_hits(in.first_without_calls(), in);
  return hits;
}

RuleTrouble read_trouble(const stored::RuleTrouble& in) {
  return {in.rule(), in.problem(), read_glimpse(in.screen()), in.never_matched()};
}

Recheck read_recheck(const stored::Baseline::Recheck& in) {
  return {in.id(),        named<FindingKind>(in.kind()),
          in.exception(), named<Fate>(in.fate()),
          in.why(),       in.id_now()};
}

SearchTally read_search(const stored::Search& in) {
  const auto read_length = [](const auto& length) {
    return SearchTally::Length{length.sequences(), length.read_only()};
  };
  return {each_of(in.lengths(), read_length),
          in.questions(),
          in.unsolved(),
          in.divergences(),
          in.cut(),
          in.finished()};
}

Report read_report(const stored::Run& in) {
  constexpr int level_of_format_1 = 35;
  Report report{
      .app = {in.package(), in.sha256(), in.on_phone()},
      .api_level = in.has_api_level() || in.on_phone() ? in.api_level() : level_of_format_1,
      .seed = in.seed(),
      .strategies = all_of<Texts>(in.strategies()),
      .launched = in.launched(),
      .interrupted = in.interrupted(),
      .reason = in.reason(),
      .events = in.events(),
      .seconds = {measure_of(in.startup_seconds()), measure_of(in.exploring_seconds()),
                  measure_of(in.triage_seconds())},
      .coverage = read_coverage(in.coverage()),
      .findings = each_of(in.findings(), read_saved_finding),
      .out_of_reach = {all_of<std::set<std::string>>(in.activities_out_of_reach()),
                       in.events_out_of_reach()},
      .first_screen = in.first_screen(),
      .map = read_map(in),
      .rule_troubles = each_of(in.rule_troubles(), read_trouble),
      .hashes = {all_of<std::vector<Fingerprint>>(in.hashes())}};
  for (const stored::Count& limit : in.limits()) report.limits.add(limit.what(), limit.count());
  for (const stored::Count& call : in.unanswered_calls())
    report.limits.add_unanswered(call.what(), call.count());
  if (in.has_baseline()) report.baseline = each_of(in.baseline().rechecks(), read_recheck);
  if (in.has_search()) report.search = read_search(in.search());
  if (const auto& mutants = in.mutants(); in.has_mutants())
    report.mutants = {mutants.seeds(), mutants.started(), mutants.finished(), mutants.skipped()};
  return report;
}

SavedRun read_run(const stored::Run& in) {
  ScreenGraph().absorb(in.model());
  SavedRun run{.report = read_report(in),
               .learning = {each_of(in.open_cases(), read_sighting), in.model(),
                            each_of(in.ways(), read_trace), read_probes(in.probes()),
                            in.probes().numbering(), in.saw_widgets(),
                            all_of<std::set<std::string>>(in.matched_rules())},
               .replay_options = in.replay_options(),
               .app_path = in.app_path()};
  if (in.has_budget_seconds()) run.budget_seconds = measure_of(in.budget_seconds());
  if (in.has_budget_events()) run.budget_events = in.budget_events();
  if (in.has_min_coverage()) run.requirements.min_coverage = measure_of(in.min_coverage());
  for (const stored::RequiredScreen& screen : in.required_screens())
    run.requirements.screens.push_back({screen.rule(), screen.words()});
  for (const stored::Shard& shard : in.shards()) {
    require(shard.number() >= 1 && shard.number() <= shard.count(), "list of shards");
    run.shards.insert({shard.number(), shard.count()});
  }
  return run;
}

}  // namespace

SavedRun decoded(std::string_view file) {
  if (!file.starts_with("capuchin-run ")) throw BadInput("it is not a saved run");
  if (!file.starts_with(fmt::format("capuchin-run {} ", saved_run_format)))
    throw BadInput("it is in the format of a later version of Capuchin");
  if (file.size() > size_limit)
    throw BadInput(fmt::format("it is larger than the limit of {} GB", size_limit >> 30));
  const std::string_view content = file.substr(file.find('\n') + 1);
  stored::Run run;
  if (!file.starts_with(first_line_for(content)) ||
      !run.ParseFromArray(content.data(), static_cast<int>(content.size())))
    throw BadInput("it is damaged or cut short");
  return read_run(run);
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
