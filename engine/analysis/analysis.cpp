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
#include "model/app_code.h"

namespace capuchin::analysis {
namespace {

constexpr std::size_t max_contexts = 64;
constexpr std::size_t max_questions = 600;

Recipient recipient_of(const Component& component) {
  if (component.is_screen()) return Recipient::activity;
  if (component.kind == ComponentKind::service) return Recipient::service;
  return component.kind == ComponentKind::receiver ? Recipient::receiver : Recipient::provider;
}

void mark_malformed(Door& door, const Manifest& manifest) {
  const auto& filters =
      std::ranges::find(manifest.components, door.component, &Component::name)->filters;
  for (auto& [intent, source, certain] : door.contexts) {
    const auto takes_it = [&sent = intent](const IntentFilter& filter) {
      return takes(filter, sent);
    };
    intent.malformed = source != Context::Source::link && intent.is_well_formed() &&
                       std::ranges::none_of(filters, takes_it);
  }
}

}  // namespace

void add_context(Door& door, Context context) {
  context.intent.component = door.component;
  context.intent.recipient = door.recipient;
  context.intent.verbatim = true;
  if (door.contexts.size() < max_contexts &&
      std::ranges::count(door.contexts, context.intent, &Context::intent) == 0)
    door.contexts.push_back(std::move(context));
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

IntentMap declared_doors(const Manifest& manifest) {
  IntentMap map;
  for (const Component& component : manifest.components) {
    const std::string& class_name = component.class_name();
    if (!component.enabled || is_library_class(class_name)) continue;
    const bool is_guarded =
        !(component.permission + component.read_permission + component.write_permission).empty();
    Door& door = map.doors.emplace_back(Door{component.name, class_name, recipient_of(component),
                                             component.exported && !is_guarded});
    for (const IntentFilter& filter : component.filters) {
      for (Intent& intent : invited_by(filter))
        add_context(door, {std::move(intent), Context::Source::link, true});
    }
  }
  return map;
}

IntentMap analyse_intents(const Apk& apk, const std::function<bool()>& is_cancelled) {
  IntentMap map = declared_doors(apk.manifest);
  add_navigation_links(apk, map);
  symbolic::Program program(dex::images_of(apk));
  const symbolic::CallGraph graph(program);
  symbolic::Solver solver(max_questions);
  const Workbench bench{apk.manifest, program, graph, solver, map, is_cancelled};
  analyse_senders(bench);
  analyse_receivers(bench);
  for (Door& door : map.doors) {
    mark_malformed(door, apk.manifest);
    std::ranges::stable_sort(door.contexts, {}, [](const Context& each) {
      return std::pair(each.source, each.source == Context::Source::sender && !each.certain);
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
