#include "formats/analysis_json.h"

#include "formats/json_file.h"
#include "formats/step_fields.h"

namespace capuchin {

void fields(JsonList auto& list, IntentCandidate& candidate) {
  list("source", candidate.source, field::required);
  list("certain", candidate.certain, field::required);
  list("intent", candidate.intent, field::required);
}

void fields(JsonList auto& list, EntryPoint& entry_point) {
  list("component", entry_point.component, field::required);
  list("class", entry_point.class_name, field::required);
  list("kind", entry_point.recipient, field::required);
  list("open", entry_point.open, field::required);
  list("senders", entry_point.senders);
  list("contexts", entry_point.candidates, field::required);
}

void fields(JsonList auto& list, IntentMap& map) {
  list("doors", map.entry_points, field::required);
  list("paths", map.path_ends, field::required | field::counts_of("end"));
}

void fields(JsonList auto& list, PathInput& input) {
  list("values", input.values);
  list("intent", input.intent, field::sparse);
}

void fields(JsonList auto& list, Callback& callback) {
  list("class", callback.class_name, field::required);
  list("method", callback.method, field::required);
  list("descriptor", callback.descriptor, field::required);
  list("declared_in", callback.declared_in, field::required);
  list("activities", callback.activities, field::required);
  list("inputs", callback.inputs, field::required);
  list("texts", callback.texts, field::required);
  list("exhausted_budget", callback.exhausted_budget, field::required);
}

void fields(JsonList auto& list, Dependency& dependency) {
  list("field", dependency.field, field::required);
  list("writers", dependency.writers, field::required);
  list("readers", dependency.readers, field::required);
}

void fields(JsonList auto& list, CallbackMap& map) {
  list("callbacks", map.callbacks, field::required);
  list("dependencies", map.dependencies, field::required);
  const auto is_a_callback = [&](std::size_t index) { return index < map.callbacks.size(); };
  for (const Dependency& each : map.dependencies) {
    list.require(std::ranges::all_of(each.writers, is_a_callback) &&
                     std::ranges::all_of(each.readers, is_a_callback),
                 "indices of callbacks", "dependencies");
  }
}

namespace {

std::string text_of(const auto& map) {
  return JsonWriter::text(JsonWriter::Layout::one_line, [&](JsonWriter& root) {
    root("format", json_format);
    root.include(map);
  });
}

template <typename Map>
Map read_map(const std::filesystem::path& path) {
  Map map;
  read_json_file(path, "an analysis, so delete it", [&](JsonReader& root) { root.include(map); });
  return map;
}

}  // namespace

std::string intent_map_json(const IntentMap& map) { return text_of(map); }
IntentMap read_intent_map(const std::filesystem::path& path) { return read_map<IntentMap>(path); }
std::string callback_map_json(const CallbackMap& map) { return text_of(map); }
CallbackMap read_callback_map(const std::filesystem::path& path) {
  return read_map<CallbackMap>(path);
}

}  // namespace capuchin
