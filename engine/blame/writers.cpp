#include "blame/writers.h"

#include <set>

namespace capuchin::blame {
namespace {

constexpr std::size_t max_frames = 3;
// A call with more targets, or a field with more writers, belongs to a library's plumbing.
constexpr std::size_t max_places = 12;

using Fields = std::set<const dex::FieldDef*>;

void add_reads(const Body& body, int depth, Execution& execution, Fields& fields) {
  for (const Site& site : sites_in(body, [](const dex::Instruction&) { return true; })) {
    if (!execution.entered(body, site.block)) continue;
    if (site->op == dex::Op::instance_get || site->op == dex::Op::static_get) {
      if (const dex::FieldDef* field = execution.program().field_of(site->member))
        fields.insert(field);
    } else if (depth > 0 && dex::is_invoke(site->op)) {
      const std::vector<Method> targets = execution.entered_targets(site);
      for (const Method target : targets) {
        const Body* callee =
            targets.size() <= max_places ? execution.program().body_of(target) : nullptr;
        if (callee != nullptr) add_reads(*callee, depth - 1, execution, fields);
      }
    }
  }
}

}  // namespace

std::vector<std::uint32_t> writers_for(const Thrown& thrown, Execution& execution) {
  Fields fields;
  std::size_t frames = 0;
  for (const StackFrame& frame : thrown.frames) {
    const Sites sites = frame.in_apk ? execution.sites_of(frame, nullptr) : Sites();
    if (!sites.empty() && frames++ < max_frames)
      add_reads(*sites.front().body, 1, execution, fields);
  }
  std::set<std::uint32_t> probes;
  for (const dex::FieldDef* field : fields) {
    const std::vector<Method> writers = execution.program().writers_of(*field);
    for (const Method writer : writers) {
      // What a constructor sets comes with the screen, whichever way leads there.
      if (writers.size() > max_places || writer->ref.name.starts_with('<') ||
          !execution.entered(writer))
        continue;
      for (const Site& site : execution.program().writes_in(writer, *field)) {
        if (execution.entered(*site.body, site.block)) probes.insert(site.body->probes[site.block]);
      }
    }
  }
  return {probes.begin(), probes.end()};
}

}  // namespace capuchin::blame
