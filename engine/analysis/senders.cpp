#include <algorithm>
#include <set>
#include <utility>

#include "analysis/hosts.h"
#include "analysis/sent_intents.h"
#include "base/text.h"
#include "dex/access.h"
#include "dex/descriptor.h"

namespace capuchin::analysis {
namespace {

using namespace symbolic;

constexpr std::size_t all_steps = 2'000'000;
constexpr std::size_t least_steps = 500;
constexpr std::size_t most_steps = 20'000;
constexpr std::size_t max_sent_per_entry_point = 12;

class SenderAnalysis {
 public:
  explicit SenderAnalysis(const Workbench& bench)
      : bench_(bench),
        library_(bench.manifest.package),
        hosts_(bench.manifest, bench.program, bench.graph) {}

  void run() {
    const std::vector<Method> methods = starting_points();
    const Bounds bounds{
        .steps = std::clamp(all_steps / (methods.size() + 1), least_steps, most_steps), .depth = 5};
    for (const Method method : methods) {
      Path start;
      Invocation call{method};
      if ((method->access & dex::access::is_static) == 0)
        call.arguments = {start.add_object({method->ref.owner})};
      const std::set<std::string> owners = hosts_.of(method);
      bench_.execute(std::move(start), {&call, 1}, library_, bounds, [&](const Path& path) {
        for (const IntentCandidate& candidate : SentIntents::candidates_of(path))
          deliver(candidate, owners);
      });
    }
    add_provider_calls();
  }

 private:
  // Those that make an intent, and the callers of those that are told what to put in it.
  std::vector<Method> starting_points() const {
    const CallGraph& graph = bench_.graph;
    std::vector<Method> helpers;
    std::vector<Method> methods;
    for (const Method method : graph.callers_of_platform(intent_type))
      (method->ref.descriptor.ends_with("()V") ? methods : helpers).push_back(method);
    std::ranges::copy(graph.reaching(helpers, 1), std::back_inserter(methods));
    std::ranges::copy(graph.callers_of_platform("addURI"), std::back_inserter(methods));
    return methods;
  }

  // An action of Android's own could as well be meant for another app.
  bool is_for(const Intent& intent, const EntryPoint& entry_point) const {
    if (!intent.component.empty()) return intent.component == entry_point.component;
    if (intent.action.empty() || intent.action.starts_with("android.")) return false;
    const auto component =
        std::ranges::find(bench_.manifest.components, entry_point.component, &Component::name);
    return std::ranges::any_of(component->filters, [&](const IntentFilter& filter) {
      return std::ranges::count(filter.actions, intent.action) > 0;
    });
  }

  void deliver(const IntentCandidate& candidate, const std::set<std::string>& owners) const {
    for (EntryPoint& entry_point : bench_.map.entry_points) {
      if (!is_for(candidate.intent, entry_point)) continue;
      entry_point.senders.insert(owners.begin(), owners.end());
      if (std::cmp_less(std::ranges::count(entry_point.candidates, IntentCandidate::Source::sender,
                                           &IntentCandidate::source),
                        max_sent_per_entry_point))
        add_candidate(entry_point, candidate);
    }
  }

  void add_provider_calls() const {
    std::set<std::string> paths = library_.provider_paths();
    paths.insert("");
    for (EntryPoint& entry_point : bench_.map.entry_points) {
      const auto component =
          std::ranges::find(bench_.manifest.components, entry_point.component, &Component::name);
      if (component->authorities.empty()) continue;
      for (const std::string& path : paths) {
        const std::string instance =
            replaced(replaced(path.starts_with('/') ? path.substr(1) : path, "#", "1"), "*", "a");
        add_candidate(entry_point,
                      {{.action = "query",
                        .data = "content://" + component->authorities.front() + "/" + instance},
                       IntentCandidate::Source::link,
                       true});
      }
    }
  }

  const Workbench& bench_;
  SentIntents library_;
  Hosts hosts_;
};

}  // namespace

void analyse_senders(const Workbench& bench) { SenderAnalysis(bench).run(); }

}  // namespace capuchin::analysis
