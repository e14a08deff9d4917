#pragma once

#include "formats/event_words.h"
#include "formats/json.h"
#include "model/events/sequence.h"

// The JSON of steps, which docs/reference/steps.md describes. People write it too, so it is checked
// closely.
namespace capuchin {

void fields(JsonList auto& list, Selector& target) {
  using namespace field;
  list("window", target.window);
  list("class", target.class_name);
  list("id", target.id);
  list("label", target.label);
  list.require(!target.class_name.empty() || !target.id.empty() || !target.label.empty(),
               "given a class, an id or a label");
  list("index", target.index, within(0, max_coordinate));
  list("bounds", target.bounds);
  list("label_is_description", target.label_is_description, sparse);
  list("label_is_inside", target.label_is_inside, sparse);
  list("row", target.row, sparse);
  list("appearance", target.appearance.words, sparse);
}

void fields(JsonList auto& list, Extra& extra) {
  list("key", extra.key);
  list("type", extra.type, field::required);
  list("value", extra.value);
  list("items", extra.items, field::sparse);
}

void fields(JsonList auto& list, Intent& intent) {
  using namespace field;
  list("action", intent.action, required);
  list("component", intent.component, sparse);
  list("categories", intent.categories, sparse);
  list("data", intent.data, sparse);
  list("type", intent.type, sparse);
  list("extras", intent.extras, sparse);
  list("flags", intent.flags, sparse);
  list("recipient", intent.recipient, sparse);
  list("blank_action", intent.blank_action, sparse);
  list("verbatim", intent.verbatim, sparse);
  list("forced", intent.forced, sparse);
  list("malformed", intent.malformed, sparse);
}

void fields(JsonList auto& list, Call& call) {
  using namespace field;
  list("class", call.class_name, required);
  list("method", call.method, required);
  list("descriptor", call.descriptor, required);
  list("choice", call.choice, within(0, max_coordinate));
  list("guessed", call.guessed);
  list("values", call.values);
  list("intent", call.intent, sparse);
}

void fields(JsonList auto& list, SettingsChange& change) {
  list("landscape", change.landscape);
  list("dark", change.dark);
  list("locale", change.locale);
  list("font_percent", change.font_percent, field::within(50, 300));
  list("network", change.network);
  list("sd_card", change.sd_card);
  list("do_not_disturb", change.do_not_disturb);
  list.require(change != SettingsChange(),
               "given landscape, dark, locale, font_percent, network, sd_card or do_not_disturb");
}

void fields(JsonList auto& list, Fault& fault) {
  using namespace field;
  using enum Fault::Kind;
  list("fault", fault.kind, required);
  if (fault.kind == status)
    list("status", fault.status, required | within(least_http_status, most_http_status));
  if (fault.kind >= empty_list) list("field", fault.field, required);
  list.require(is_json_pointer(fault.field), "a JSON pointer, such as /items/0/name", "field");
  if (fault.kind == value) list("value", fault.value, required);
  list.require(fault.kind != value || is_json(fault.value), "JSON in a text", "value");
  list("in_schema", fault.in_schema, sparse);
}

// The kind's row in model/events/event_kind.h says which members it has.
void fields(JsonList auto& list, Event& event) {
  using namespace field;
  using namespace event_trait;
  constexpr int max_key = 1000;
  constexpr int day_millis = 86'400'000;
  list("says", [&] { return plain_words(event); });
  list("action", event.kind, required);
  const EventKindRow& row = row_of(event.kind);
  const auto is = [&](std::uint32_t trait) { return has_trait(event.kind, trait); };
  // It is written late, but decides whether the target is required.
  if (list.reads) list("approximate", event.approximate);
  list.require(!event.approximate || has_approximate_form(event.kind),
               "an action with an approximate form");
  list("target", event.target, required_if(is(calls_view) && (event.approximate || is(in_parts))));
  const std::size_t points = event.target && is(target_suffices) ? 0 : row.points;
  list("points", event.points, sparse | required_if(points > 0));
  list.require(event.points.size() >= points, std::to_string(points) + " or more", "points");
  if (is(with_direction)) list("direction", event.direction, required);
  if (row.text != nullptr) list(row.text, event.text, required);
  if (is(with_key)) list("key", event.key, required | within(0, max_key));
  if (is(with_click)) list("click", event.click, required);
  if (const auto& [name, least, most, is_required] = row.number; name != nullptr)
    list(name, event.number, required_if(is_required) | within(least, most));
  if (is(with_reading)) list("reading", event.reading, required);
  if (is(with_call)) list("call", event.call, required);
  if (is(with_intent)) list("intent", event.intent, required);
  const Intent& sent = event.intent;
  const bool is_simple = sent.extras.empty() && sent.flags == 0 &&
                         sent.recipient == Recipient::activity && !sent.forced;
  list.require(is_simple || (sent.verbatim && !sent.component.empty()),
               "verbatim and given a component, to have extras, flags or a recipient, or be forced",
               "intent");
  list("approximate", event.approximate, sparse);
  list("inserted", event.inserted, sparse);
  if (is(with_change)) list.include(event.change);
  if (is(with_fault)) list.include(event.fault);
  list("settle_ms", event.settle_millis, within(0, day_millis));
}

void fields(JsonList auto& list, DeviceSettings& device) {
  using namespace field;
  list("api_level", device.api_level, required | within(1, 1000));
  list("width", device.width, required | within(100, 8192));
  list("height", device.height, required | within(100, 8192));
  list("density", device.density, required | within(72, 1000));
  list("locale", device.locale, required);
  list("dark", device.dark);
  list("network", device.network);
  list("granted", device.provisions.granted, sparse);
  list("denied", device.provisions.denied, sparse);
  list("files", device.provisions.files, sparse);
  list("secrets", device.provisions.secrets, sparse);
  list("simulated_internet", device.provisions.simulated_internet, sparse);
  list("invented_answers", device.provisions.invented_answers, sparse);
}

void fields(JsonList auto& list, Entry& entry) {
  list("kind", entry.kind, field::required);
  list("component", entry.component, field::required);
  list("reach", entry.reach);
}

// The sequence's phone with only the secrets that its steps name, so that a replay asks for no
// more.
DeviceSettings device_needed_by(const Sequence& sequence);

void fields(JsonList auto& list, Sequence& sequence) {
  // A finding stands alone. Only a mere sequence may leave things to the defaults.
  const FieldTraits presence = field::required_if(list.has("id"));
  if (list.reads) sequence.seed = 1;
  list("seed", sequence.seed, presence);
  if (list.reads) list("device", sequence.device, presence);
  list("device", [&] { return device_needed_by(sequence); });
  list("entry", sequence.entry, presence);
  list("steps", sequence.events, field::required);
}

}  // namespace capuchin
