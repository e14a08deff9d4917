#include "analysis/analysis.h"

#include <algorithm>

#include "analysis/callbacks/arguments.h"
#include "analysis/callbacks/dependencies.h"
#include "analysis/callbacks/discovery.h"
#include "analysis/hosts.h"
#include "analysis/links.h"
#include "analysis/sources_hash.h"
#include "analysis/workbench.h"
#include "analysis/xml_files.h"
#include "dex/descriptor.h"
#include "dex/files.h"
#include "model/code/app_code.h"

namespace capuchin::analysis {
namespace {

constexpr std::size_t max_candidates = 64;
constexpr std::size_t max_questions = 600;

Recipient recipient_of(const Component& component) {
  if (component.is_screen()) return Recipient::activity;
  if (component.kind == ComponentKind::service) return Recipient::service;
  return component.kind == ComponentKind::receiver ? Recipient::receiver : Recipient::provider;
}

void mark_malformed(EntryPoint& entry_point, const Manifest& manifest) {
  const auto& filters =
      std::ranges::find(manifest.components, entry_point.component, &Component::name)->filters;
  for (auto& [intent, source, certain] : entry_point.candidates) {
    const auto takes_it = [&sent = intent](const IntentFilter& filter) {
      return takes(filter, sent);
    };
    intent.malformed = source != IntentCandidate::Source::link && intent.is_well_formed() &&
                       std::ranges::none_of(filters, takes_it);
  }
}

}  // namespace

void add_candidate(EntryPoint& entry_point, IntentCandidate candidate) {
  candidate.intent.component = entry_point.component;
  candidate.intent.recipient = entry_point.recipient;
  candidate.intent.verbatim = true;
  if (entry_point.candidates.size() < max_candidates &&
      std::ranges::count(entry_point.candidates, candidate.intent, &IntentCandidate::intent) == 0)
    entry_point.candidates.push_back(std::move(candidate));
}

std::size_t Workbench::execute(symbolic::Path start, std::span<const symbolic::Invocation> calls,
                               symbolic::Library& library, const symbolic::Bounds& bounds,
                               const std::function<void(const symbolic::Path&)>& on_end) const {
  if (is_cancelled()) throw Error("the analysis was cancelled");
  return symbolic::execute(
      std::move(start), calls, program, library, solver, bounds, [&](const symbolic::Path& path) {
        const symbolic::PathEnd end = path.end.value_or(symbolic::PathEnd::returned);
        ++map.path_ends[std::string(name_of(end))];
        if (end != symbolic::PathEnd::impossible) on_end(path);
      });
}

IntentMap declared_entry_points(const Manifest& manifest) {
  IntentMap map;
  for (const Component& component : manifest.components) {
    const std::string& class_name = component.class_name();
    if (!component.enabled || is_library_class(class_name)) continue;
    const bool is_guarded =
        !(component.permission + component.read_permission + component.write_permission).empty();
    EntryPoint& entry_point = map.entry_points.emplace_back(EntryPoint{
        component.name, class_name, recipient_of(component), component.exported && !is_guarded});
    for (const IntentFilter& filter : component.filters) {
      for (Intent& intent : invited_by(filter))
        add_candidate(entry_point, {std::move(intent), IntentCandidate::Source::link, true});
    }
  }
  return map;
}

IntentMap analyse_intents(const Apk& apk, const std::function<bool()>& is_cancelled) {
  IntentMap map = declared_entry_points(apk.manifest);
  add_navigation_links(apk, map);
  symbolic::Program program(dex::images_of(apk));
  const symbolic::CallGraph graph(program);
  symbolic::Solver solver(max_questions);
  const Workbench bench{apk.manifest, program, graph, solver, map, is_cancelled};
  analyse_senders(bench);
  analyse_receivers(bench);
  for (EntryPoint& entry_point : map.entry_points) {
    mark_malformed(entry_point, apk.manifest);
    std::ranges::stable_sort(entry_point.candidates, {}, [](const IntentCandidate& each) {
      return std::pair(each.source,
                       each.source == IntentCandidate::Source::sender && !each.certain);
    });
  }
  return map;
}

CallbackMap analyse_callbacks(const Apk& apk, const dex::ClassSource& platform,
                              const std::function<bool()>& is_cancelled) {
  symbolic::Program program(dex::images_of(apk));
  const symbolic::CallGraph graph(program);
  const OwnCode own(apk, program);
  const std::vector<FoundCallback> found =
      discover_callbacks(program, own, platform, layout_handlers(apk));
  const Hosts hosts(apk.manifest, program, graph);
  ArgumentSolver solver(apk.manifest.package, program, own, found.size());
  CallbackMap map{.dependencies = find_dependencies(found, program, own)};
  for (const auto& [method, declared_in] : found) {
    if (is_cancelled()) throw Error("the analysis was cancelled");
    Callback& callback = map.callbacks.emplace_back(
        Callback{dex::java_name(method->ref.owner), dex::to_utf8(method->ref.name),
                 dex::to_utf8(method->ref.descriptor),
                 declared_in.empty() ? "" : dex::java_name(declared_in), hosts.of(method)});
    if (!is_initialiser(callback.method)) solver.solve(method, callback);
  }
  return map;
}

std::string_view version() { return sources_hash; }

}  // namespace capuchin::analysis
