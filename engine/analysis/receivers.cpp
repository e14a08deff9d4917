#include <algorithm>
#include <array>

#include "analysis/received_intents.h"
#include "dex/descriptor.h"

namespace capuchin::analysis {
namespace {

using namespace symbolic;

// The steps that all components may take together, unless that leaves one with less than the least.
constexpr std::size_t all_steps = 2'000'000;
constexpr std::size_t least_steps = 10'000;
constexpr int reader_depth = 5;

struct Callback {
  Recipient recipient;
  std::string_view name;
  std::string_view descriptor;
};

// In the order in which Android calls them.
constexpr auto callbacks = std::to_array<Callback>({
    {Recipient::activity, "<init>", "()V"},
    {Recipient::activity, "onCreate", "(Landroid/os/Bundle;)V"},
    {Recipient::activity, "onStart", "()V"},
    {Recipient::activity, "onPostCreate", "(Landroid/os/Bundle;)V"},
    {Recipient::activity, "onResume", "()V"},
    {Recipient::activity, "onCreateOptionsMenu", "(Landroid/view/Menu;)Z"},
    {Recipient::activity, "onPause", "()V"},
    {Recipient::activity, "onStop", "()V"},
    {Recipient::activity, "onDestroy", "()V"},
    {Recipient::service, "onStartCommand", "(Landroid/content/Intent;II)I"},
    {Recipient::service, "onStart", "(Landroid/content/Intent;I)V"},
    {Recipient::service, "onHandleIntent", "(Landroid/content/Intent;)V"},
    {Recipient::receiver, "onReceive", "(Landroid/content/Context;Landroid/content/Intent;)V"},
});

std::vector<Invocation> calls_for(const EntryPoint& entry_point, const Program& program,
                                  Path& start) {
  const dex::ClassDef* definition =
      program.hierarchy().app_class(dex::descriptor_of(entry_point.class_name));
  if (definition == nullptr) return {};
  const Value self = start.add_object({definition->type});
  std::vector<Invocation> calls;
  for (const Callback& callback : callbacks) {
    const Method method = program.find({definition->type, callback.name, callback.descriptor});
    if (callback.recipient != entry_point.recipient || method == nullptr ||
        is_library_type(method->ref.owner))
      continue;
    Invocation& call = calls.emplace_back(Invocation{method, {self}});
    for (const std::string_view type : dex::Prototype(callback.descriptor).parameters)
      call.arguments.push_back(type == intent_type   ? ReceivedIntent::add_to(start)
                               : type == bundle_type ? Value::null()
                                                     : Value());
  }
  return calls;
}

Intent usual_for(const EntryPoint& entry_point, const IntentMap& map) {
  Intent usual;
  const auto take = [](std::string& part, const std::string& from) {
    if (part.empty()) part = from;
  };
  for (const IntentCandidate& candidate : entry_point.candidates) {
    take(usual.action, candidate.intent.action);
    take(usual.data, candidate.intent.data);
  }
  // An activity that is given a URI but invites no link is mostly given a row of the app's own.
  for (const EntryPoint& other : map.entry_points) {
    for (const IntentCandidate& call : other.candidates) {
      if (other.recipient == Recipient::provider && call.intent.data.ends_with("/1"))
        take(usual.data, call.intent.data);
    }
  }
  take(usual.action, view_action);
  take(usual.data, sample_uri);
  return usual;
}

// A sender seldom tells an object's class, and a link never its parameters.
void complete(IntentCandidate& candidate, const Intent& asked) {
  Intent& intent = candidate.intent;
  for (Extra& extra : intent.extras) {
    const auto found = std::ranges::find(asked.extras, extra.key, &Extra::key);
    if (extra.type.ends_with("able") && extra.value.empty() && found != asked.extras.end())
      extra = *found;
  }
  const std::string query = LinkParts::of(asked.data).query;
  if (candidate.source == IntentCandidate::Source::link && !query.empty() && !intent.data.empty() &&
      intent.data.find('?') == std::string::npos)
    intent.data += "?" + query;
  if (!candidate.certain && intent.data == sample_uri && !asked.data.empty())
    intent.data = asked.data;
}

}  // namespace

void analyse_receivers(const Workbench& bench) {
  const std::vector<Method> reaching =
      bench.graph.reaching(bench.graph.callers_of_platform("getIntent"), reader_depth);
  const std::unordered_set<Method> readers(reaching.begin(), reaching.end());
  Bounds bounds;
  bounds.steps =
      std::clamp(all_steps / (bench.map.entry_points.size() + 1), least_steps, bounds.steps);
  for (EntryPoint& entry_point : bench.map.entry_points) {
    Path start;
    const std::vector<Invocation> calls = calls_for(entry_point, bench.program, start);
    const bool reads = std::ranges::any_of(
        calls, [&](const Invocation& call) { return readers.contains(call.method); });
    if (calls.empty()) continue;
    if (entry_point.recipient == Recipient::activity && !reads) {
      add_candidate(entry_point, {.certain = true});
      continue;
    }
    ReceivedIntent library(usual_for(entry_point, bench.map), bench.manifest.package, readers);
    // Those that stay open come first, and of those the ones that get furthest.
    std::multimap<std::pair<bool, std::size_t>, IntentCandidate, std::greater<>> found;
    bench.execute(std::move(start), calls, library, bounds, [&](const Path& path) {
      found.emplace(std::pair(!path.marks.contains(ReceivedIntent::finishes), path.steps),
                    library.candidate_of(path));
    });
    for (const auto& [rank, candidate] : found) {
      for (IntentCandidate& known : entry_point.candidates) complete(known, candidate.intent);
    }
    for (const auto& [rank, candidate] : found) add_candidate(entry_point, candidate);
  }
}

}  // namespace capuchin::analysis
