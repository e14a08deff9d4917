#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/file.h"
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

  std::string text() const {
    require(json_.is_string(), "a string");
    return json_.get<std::string>();
  }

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
    const auto names = names_of(Enumeration());
    const auto found = std::ranges::find(names, text());
    require(found != names.end(), fmt::format("a known name, such as \"{}\"", names.front()));
    return static_cast<Enumeration>(found - names.begin());
  }

  void require(bool holds, std::string_view expected) const {
    if (!holds) throw BadInput(fmt::format("{} must be {}", path_, expected));
  }

 private:
  const Json& json_;
  std::string path_;
};

Selector read_target(const Field& target) {
  const std::vector<int> bounds = target["bounds"].coordinates(4);
  return {.window = target["window"].named<WindowKind>(),
          .class_name = target["class"].text(),
          .id = target["id"].text(),
          .label = target["label"].text(),
          .index = target["index"].number(0, max_coordinate),
          .bounds = {bounds[0], bounds[1], bounds[2], bounds[3]}};
}

SettingsChange read_change(const Field& step) {
  SettingsChange change;
  if (step.has("landscape")) change.landscape = step["landscape"].flag();
  if (step.has("dark")) change.dark = step["dark"].flag();
  if (step.has("locale")) change.locale = step["locale"].text();
  if (step.has("font_percent")) change.font_percent = step["font_percent"].number(50, 300);
  step.require(change != SettingsChange(), "given landscape, dark, locale or font_percent");
  return change;
}

std::optional<Fingerprint> read_screen(const Field& step) {
  if (!step.has("screen")) return std::nullopt;
  const std::string digits = step["screen"].text();
  step["screen"].require(
      digits.size() == 16 && digits.find_first_not_of("0123456789abcdef") == std::string::npos,
      "16 hex digits");
  return std::stoull(digits, nullptr, 16);
}

std::size_t points_needed(EventKind kind) {
  if (kind == EventKind::tap || kind == EventKind::long_press) return 1;
  if (kind == EventKind::scroll || kind == EventKind::swipe) return 2;
  return kind == EventKind::pinch ? 4 : 0;
}

Event read_step(const Field& step) {
  constexpr int day_millis = 86'400'000;
  constexpr int max_key = 1000;
  Event event{.kind = step["action"].named<EventKind>()};
  if (step.has("target")) event.target = read_target(step["target"]);
  const std::size_t needed = points_needed(event.kind);
  if (needed > 0 || step.has("points")) {
    for (const Field& point : step["points"].items()) {
      const std::vector<int> xy = point.coordinates(2);
      event.points.push_back({xy[0], xy[1]});
    }
    step["points"].require(event.points.size() >= needed, fmt::format("{} or more", needed));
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
          .network = device.has("network") && device["network"].flag()};
}

SavedFinding read_root(const Field& root) {
  if (root.has("findings")) throw BadInput("it is a report; give a file from its findings folder");
  root["format"].require(root["format"].natural() == json_format, std::to_string(json_format));
  SavedFinding saved{.app = {root["app"]["package"].text(), root["app"]["sha256"].text()},
                     .id = root["id"].text(),
                     .exception = root["exception"].text()};
  saved.sequence.device = read_device(root["device"]);
  saved.sequence.entry = {root["entry"]["kind"].named<EntryKind>(),
                          root["entry"]["component"].text(), root["reach"].named<Reach>()};
  saved.sequence.seed = root["seed"].natural();
  for (const Field& step : root["steps"].items()) {
    saved.sequence.events.push_back(read_step(step));
    saved.screens.push_back(read_screen(step));
  }
  if (root.has("kind")) saved.kind = root["kind"].named<FindingKind>();
  return saved;
}

}  // namespace

SavedFinding read_finding(const std::filesystem::path& path) {
  const Json json = Json::parse(read_file(path), nullptr, false);
  try {
    if (json.is_discarded()) throw BadInput("it is not JSON");
    return read_root(Field(json, ""));
  } catch (const BadInput& fault) {
    throw BadInput(fmt::format("{} is not a finding: {}", path.string(), fault.what()));
  }
}

}  // namespace capuchin
