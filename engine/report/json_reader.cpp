#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "model/faithful.h"
#include "report/file_names.h"
#include "report/json.h"
#include "report/names.h"

namespace capuchin {
namespace {

using Json = nlohmann::json;

constexpr int max_coordinate = 100'000;

// A value in the file, which knows its place there for the sake of errors.
class Field {
 public:
  Field(const Json& json, std::string path) : json_(json), path_(std::move(path)) {}

  bool has(const char* name) const { return json_.contains(name); }

  Field operator[](const char* name) const {
    const std::string path = path_.empty() ? name : path_ + "." + name;
    if (!has(name)) throw BadInput(fmt::format("it has no {}", path));
    return {json_.at(name), path};
  }

  std::vector<Field> items() const {
    require(json_.is_array(), "a list");
    std::vector<Field> fields;
    for (const Json& item : json_) {
      fields.emplace_back(item, fmt::format("{}[{}]", path_, fields.size()));
    }
    return fields;
  }

  std::map<std::string, std::string> texts_by_name() const {
    require(json_.is_object(), "an object");
    std::map<std::string, std::string> texts;
    for (const auto& [name, value] : json_.items())
      texts[name] = Field(value, path_ + "." + name).text();
    return texts;
  }

  float fraction() const {
    constexpr double largest = std::numeric_limits<float>::max();
    require(json_.is_number() && std::abs(json_.get<double>()) <= largest, "a number");
    return json_.get<float>();
  }

  std::string text() const {
    require(json_.is_string(), "a string");
    return json_.get<std::string>();
  }

  std::string text_at(const char* name) const { return has(name) ? (*this)[name].text() : ""; }

  std::vector<std::string> texts_at(const char* name) const {
    std::vector<std::string> texts;
    if (!has(name)) return texts;
    for (const Field& item : (*this)[name].items()) texts.push_back(item.text());
    return texts;
  }

  bool flag_at(const char* name) const { return has(name) && (*this)[name].flag(); }

  bool flag() const {
    require(json_.is_boolean(), "true or false");
    return json_.get<bool>();
  }

  std::uint64_t natural() const {
    require(json_.is_number_unsigned(), "a whole number");
    return json_.get<std::uint64_t>();
  }

  int number(int least, int most) const {
    require(
        json_.is_number_integer() && json_.get<double>() >= least && json_.get<double>() <= most,
        fmt::format("a whole number from {} to {}", least, most));
    return json_.get<int>();
  }

  std::vector<int> coordinates(std::size_t count) const {
    std::vector<int> values;
    for (const Field& item : items())
      values.push_back(item.number(-max_coordinate, max_coordinate));
    require(values.size() == count, fmt::format("{} numbers", count));
    return values;
  }

  template <typename Enumeration>
  Enumeration named() const {
    const std::optional<Enumeration> value = value_named<Enumeration>(text());
    if (!value) refuse(fmt::format("a known name, such as \"{}\"", name_of(Enumeration())));
    return *value;
  }

  void require(bool holds, std::string_view expected) const {
    if (!holds) refuse(expected);
  }

 private:
  [[noreturn]] void refuse(std::string_view expected) const {
    throw BadInput(fmt::format("{} must be {}", path_, expected));
  }

  const Json& json_;
  std::string path_;
};

Selector read_target(const Field& target) {
  Selector selector{.class_name = target.text_at("class"),
                    .id = target.text_at("id"),
                    .label = target.text_at("label")};
  target.require(selector != Selector(), "given a class, an id or a label");
  if (target.has("window")) selector.window = target["window"].named<WindowKind>();
  if (target.has("index")) selector.index = target["index"].number(0, max_coordinate);
  if (target.has("bounds")) {
    const std::vector<int> bounds = target["bounds"].coordinates(4);
    selector.bounds = {bounds[0], bounds[1], bounds[2], bounds[3]};
  }
  selector.label_is_description = target.flag_at("label_is_description");
  selector.label_is_inside = target.flag_at("label_is_inside");
  selector.row = target.text_at("row");
  selector.appearance = {target.text_at("appearance")};
  return selector;
}

std::vector<Extra> read_extras(const Field& holder, const char* name, int depth = 0) {
  constexpr int max_depth = 32;
  std::vector<Extra> extras;
  if (!holder.has(name)) return extras;
  holder.require(depth < max_depth, "less deep");
  for (const Field& extra : holder[name].items())
    extras.push_back({extra.text_at("key"), extra["type"].text(), extra.text_at("value"),
                      read_extras(extra, "items", depth + 1)});
  return extras;
}

Intent read_intent(const Field& field) {
  return {.action = field["action"].text(),
          .component = field.text_at("component"),
          .categories = field.texts_at("categories"),
          .data = field.text_at("data"),
          .type = field.text_at("type"),
          .extras = read_extras(field, "extras"),
          .flags = field.has("flags") ? field["flags"].number(INT32_MIN, INT32_MAX) : 0,
          .recipient =
              field.has("recipient") ? field["recipient"].named<Recipient>() : Recipient::activity,
          .blank_action = field.flag_at("blank_action"),
          .verbatim = field.flag_at("verbatim"),
          .forced = field.flag_at("forced"),
          .malformed = field.flag_at("malformed")};
}

Intent read_sent_intent(const Field& field) {
  Intent intent = read_intent(field);
  const bool is_simple = intent.extras.empty() && intent.flags == 0 &&
                         intent.recipient == Recipient::activity && !intent.forced;
  field.require(
      is_simple || (intent.verbatim && !intent.component.empty()),
      "verbatim and given a component, to have extras, flags or a recipient, or be forced");
  return intent;
}

PathInput read_input(const Field& holder) {
  return {holder.has("values") ? holder["values"].texts_by_name() : Bindings(),
          holder.has("intent") ? read_intent(holder["intent"]) : Intent()};
}

Call read_call(const Field& call) {
  PathInput input = read_input(call);
  return {
      call["class"].text(),      call["method"].text(),
      call["descriptor"].text(), std::move(input.values),
      std::move(input.intent),   call.has("choice") ? call["choice"].number(0, max_coordinate) : 0,
      call.flag_at("guessed")};
}

SettingsChange read_change(const Field& step) {
  SettingsChange change;
  if (step.has("landscape")) change.landscape = step["landscape"].flag();
  if (step.has("dark")) change.dark = step["dark"].flag();
  if (step.has("locale")) change.locale = step["locale"].text();
  if (step.has("font_percent")) change.font_percent = step["font_percent"].number(50, 300);
  if (step.has("network")) change.network = step["network"].named<NetworkKind>();
  if (step.has("sd_card")) change.sd_card = step["sd_card"].flag();
  if (step.has("do_not_disturb")) change.do_not_disturb = step["do_not_disturb"].flag();
  step.require(change != SettingsChange(),
               "given landscape, dark, locale, font_percent, network, sd_card or do_not_disturb");
  return change;
}

Fingerprint read_hash(const Field& field) {
  const std::string digits = field.text();
  field.require(
      digits.size() == 16 && digits.find_first_not_of("0123456789abcdef") == std::string::npos,
      "16 hex digits");
  return std::stoull(digits, nullptr, 16);
}

std::optional<Fingerprint> read_screen(const Field& step) {
  return step.has("screen") ? std::optional(read_hash(step["screen"])) : std::nullopt;
}

// A target is enough for a press or a scroll.
std::size_t points_needed(const Event& event) {
  using enum EventKind;
  const EventKind kind = event.kind;
  if (kind == tap || kind == long_press || kind == double_tap) return event.target ? 0 : 1;
  if (kind == scroll) return event.target ? 0 : 2;
  if (kind == swipe || kind == drag || kind == two_fingers) return 2;
  return kind == pinch ? 4 : 0;
}

std::vector<Point> read_points(const Field& step, std::size_t needed) {
  std::vector<Point> points;
  if (needed == 0 && !step.has("points")) return points;
  for (const Field& point : step["points"].items()) {
    const std::vector<int> xy = point.coordinates(2);
    points.push_back({xy[0], xy[1]});
  }
  step["points"].require(points.size() >= needed, fmt::format("{} or more", needed));
  return points;
}

Event read_step(const Field& step) {
  constexpr int day_millis = 86'400'000;
  constexpr int max_key = 1000;
  constexpr int max_number = 1'000'000'000;
  Event event{.kind = step["action"].named<EventKind>()};
  if (step.has("approximate")) event.approximate = step["approximate"].flag();
  event.inserted = step.flag_at("inserted");
  step.require(!event.approximate || has_approximate_form(event.kind),
               "an action with an approximate form");
  const bool sets_number = event.kind == EventKind::pick || event.kind == EventKind::select;
  const bool calls_widget = event.approximate && event.kind <= EventKind::type;
  if (step.has("target") || sets_number || calls_widget) event.target = read_target(step["target"]);
  event.points = read_points(step, points_needed(event));
  if (sets_number) event.number = step["number"].number(-max_number, max_number);
  if (event.kind == EventKind::intent) event.intent = read_sent_intent(step["intent"]);
  if (event.kind == EventKind::trim_memory)
    event.number = step["level"].number(1, trim_level::complete);
  if (event.kind == EventKind::call) event.call = read_call(step["call"]);
  if (event.kind == EventKind::sensor) {
    event.number = step["sensor"].number(INT32_MIN, INT32_MAX);
    for (const Field& value : step["reading"].items()) event.reading.push_back(value.fraction());
  }
  if (event.kind == EventKind::notification) {
    event.text = step["title"].text();
    if (step.has("button")) event.number = step["button"].number(0, max_key);
  }
  if (event.kind == EventKind::scroll) event.direction = step["direction"].named<Direction>();
  if (event.kind == EventKind::type) event.text = step["text"].text();
  if (event.kind == EventKind::key) event.key = step["key"].number(0, max_key);
  if (event.kind == EventKind::trackball) event.click = step["click"].flag();
  if (event.kind == EventKind::configure) event.change = read_change(step);
  if (step.has("settle_ms")) event.settle_millis = step["settle_ms"].number(0, day_millis);
  return event;
}

DeviceSettings read_device(const Field& device) {
  return {.api_level = device["api_level"].number(1, 1000),
          .width = device["width"].number(100, 8192),
          .height = device["height"].number(100, 8192),
          .density = device["density"].number(72, 1000),
          .locale = device["locale"].text(),
          .dark = device.flag_at("dark"),
          .network = device.flag_at("network"),
          .provisions = {device.texts_at("granted"), device.texts_at("denied"),
                         device.texts_at("files"), device.texts_at("secrets")}};
}

AppIdentity read_app(const Field& app) {
  return {app["package"].text(), app["sha256"].text(),
          app.has("on_phone") && app["on_phone"].flag()};
}

SavedFinding read_steps(const Field& root) {
  SavedFinding saved{.id = root.text_at("id"),
                     .exception = root.text_at("exception"),
                     .message = root.text_at("message"),
                     .app_frame = root.text_at("app_frame"),
                     .shortened = root.flag_at("shortened")};
  // A finding stands alone. Only a mere sequence may leave things to the defaults.
  const auto has = [&](const char* name) { return root.has(name) || root.has("id"); };
  if (has("device")) saved.sequence.device = read_device(root["device"]);
  if (has("entry")) {
    const Field entry = root["entry"];
    saved.sequence.entry = {entry["kind"].named<EntryKind>(), entry["component"].text()};
    if (entry.has("reach")) saved.sequence.entry.reach = entry["reach"].named<Reach>();
  }
  saved.sequence.seed = has("seed") ? root["seed"].natural() : 1;
  for (const Field& step : root["steps"].items()) {
    saved.sequence.events.push_back(read_step(step));
    saved.screens.push_back(read_screen(step));
    saved.activities.push_back(step.text_at("activity"));
  }
  if (root.has("kind")) saved.kind = root["kind"].named<FindingKind>();
  if (root.has("verdict")) saved.verdict = root["verdict"].named<Verdict>();
  return saved;
}

// A value takes up to 40 times the memory of its text.
Json parsed(std::string_view text) {
  constexpr std::size_t size_limit = std::size_t{128} << 20;
  if (text.size() > size_limit)
    throw BadInput(fmt::format("it is larger than the limit of {} MB", size_limit >> 20));
  try {
    return Json::parse(text);
  } catch (const Json::exception& error) {
    // Its first word is the library's number for the error. The rest names the line.
    const std::string_view what = error.what();
    constexpr std::size_t max_bytes = 300;
    throw BadInput(
        fmt::format("it is not JSON: {}", text_prefix(what.substr(what.find(' ') + 1), max_bytes)));
  }
}

template <typename Read>
auto read_json(const std::filesystem::path& path, std::string_view what, Read read) {
  const MappedFile file(path);
  try {
    const Json json = parsed(as_text(file.bytes()));
    const Field root(json, "");
    root["format"].require(root["format"].natural() == json_format, std::to_string(json_format));
    return read(root);
  } catch (const BadInput& fault) {
    throw BadInput(fmt::format("{} is not {}: {}", path.string(), what, fault.what()));
  }
}

}  // namespace

SavedFinding read_finding(const std::filesystem::path& path) {
  return read_json(path, "a finding or a sequence", [](const Field& root) {
    if (root.has("findings"))
      throw BadInput("it is a report; give a file from its findings folder");
    SavedFinding saved = read_steps(root);
    if (root.has("app") || root.has("id")) saved.app = read_app(root["app"]);
    return saved;
  });
}

Sequence parse_sequence(std::string_view text) {
  const Json json = parsed(text);
  return read_steps(Field(json, "")).sequence;
}

IntentMap read_intent_map(const std::filesystem::path& path) {
  return read_json(path, "an analysis, so delete it", [](const Field& root) {
    IntentMap map;
    for (const Field& each : root["doors"].items()) {
      const std::vector<std::string> senders = each.texts_at("senders");
      Door& door = map.doors.emplace_back(Door{each["component"].text(),
                                               each["class"].text(),
                                               each["kind"].named<Recipient>(),
                                               each["open"].flag(),
                                               {},
                                               {senders.begin(), senders.end()}});
      for (const Field& context : each["contexts"].items())
        door.contexts.push_back({read_intent(context["intent"]),
                                 context["source"].named<Context::Source>(),
                                 context["certain"].flag()});
    }
    for (const Field& paths : root["paths"].items())
      map.path_ends[paths["end"].text()] = paths["count"].natural();
    return map;
  });
}

CallbackMap read_callback_map(const std::filesystem::path& path) {
  return read_json(path, "an analysis, so delete it", [](const Field& root) {
    CallbackMap map;
    for (const Field& each : root["callbacks"].items()) {
      Callback& callback = map.callbacks.emplace_back(
          Callback{each["class"].text(), each["method"].text(), each["descriptor"].text(),
                   each["declared_in"].text()});
      for (const Field& name : each["activities"].items()) callback.activities.insert(name.text());
      for (const Field& input : each["inputs"].items())
        callback.inputs.push_back(read_input(input));
      for (const Field& text : each["texts"].items()) callback.texts.insert(text.text());
      callback.exhausted_budget = each["exhausted_budget"].flag();
    }
    const auto indices_in = [&](const Field& list) {
      std::vector<std::size_t> indices;
      for (const Field& index : list.items()) indices.push_back(index.natural());
      list.require(
          std::ranges::all_of(indices, [&](auto index) { return index < map.callbacks.size(); }),
          "indices of callbacks");
      return indices;
    };
    for (const Field& each : root["dependencies"].items())
      map.dependencies.push_back(
          {each["field"].text(), indices_in(each["writers"]), indices_in(each["readers"])});
    return map;
  });
}

Baseline read_baseline(const std::filesystem::path& path) {
  const auto report = std::filesystem::is_directory(path) ? path / file_names::report : path;
  Baseline baseline;
  read_json(report, "a report", [&](const Field& root) {
    baseline.app = read_app(root["app"]);
    for (const Field& finding : root["findings"].items()) {
      SavedFinding saved = read_steps(finding);
      if (saved.verdict != Verdict::pruned && !saved.sequence.is_forced())
        baseline.findings.push_back(std::move(saved));
    }
  });
  if (const auto hashes = report.parent_path() / file_names::hashes;
      std::filesystem::exists(hashes)) {
    read_json(hashes, "a build's hashes", [&](const Field& root) {
      // A report that was copied over another may lie beside that one's hashes.
      if (read_app(root["app"]).sha256 != baseline.app.sha256) return;
      for (const Field& hash : root["hashes"].items())
        baseline.hashes.parts.push_back(read_hash(hash));
      std::ranges::sort(baseline.hashes.parts);
    });
  }
  const auto sequences = report.parent_path() / file_names::sequences;
  if (!std::filesystem::exists(sequences)) return baseline;
  read_json(sequences, "a run's sequences", [&](const Field& root) {
    for (const Field& sequence : root["sequences"].items())
      baseline.sequences.push_back(read_steps(sequence).sequence);
  });
  return baseline;
}

}  // namespace capuchin
