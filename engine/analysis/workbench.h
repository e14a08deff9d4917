#pragma once

#include <functional>

#include "model/code/intent_map.h"
#include "package/manifest.h"
#include "symbolic/call_graph.h"
#include "symbolic/executor.h"

namespace capuchin::analysis {

// What the analyses of one app share.
struct Workbench {
  const Manifest& manifest;
  symbolic::Program& program;
  const symbolic::CallGraph& graph;
  symbolic::Solver& solver;
  IntentMap& map;
  const std::function<bool()>& is_cancelled;

  // As symbolic::execute, and counts how the paths end. `on_end` gets only those that can be taken.
  std::size_t execute(symbolic::Path start, std::span<const symbolic::Invocation> calls,
                      symbolic::Library& library, const symbolic::Bounds& bounds,
                      const std::function<void(const symbolic::Path&)>& on_end) const;
};

// Adds the intents that the app's code sends, who sends them, and the URIs of its providers.
void analyse_senders(const Workbench& bench);

// Adds an intent for each path through each component, and completes those that are there.
void analyse_receivers(const Workbench& bench);

// Unless the entry point has it, or has enough.
void add_candidate(EntryPoint& entry_point, IntentCandidate candidate);

constexpr std::string_view intent_type = "Landroid/content/Intent;";
constexpr std::string_view bundle_type = "Landroid/os/Bundle;";
constexpr std::string_view uri_type = "Landroid/net/Uri;";
// Where a URI is needed, and nothing tells which.
constexpr auto sample_uri = "https://example.com/1";

}  // namespace capuchin::analysis
