#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "config/app_names.h"
#include "config/reading.h"

namespace capuchin {
namespace {

constexpr int default_times = 20;
constexpr int max_count = 10'000;
constexpr double max_seconds = 3600;

std::string name_of(const Item& item, std::string_view gist) {
  return fmt::format("{} ({})", item.place, gist);
}

class RuleReader {
 public:
  explicit RuleReader(const Reading& reading) : reading_(reading), rules_(reading.config.rules) {}

  void read_text(const Item& table) {
    if (!table.is_table()) table.fail("[text] holds lines such as email = \"me@example.com\"");
    for (const Item& field : table.children) {
      for (const Item& value : field.items())
        rules_.inputs.push_back(
            {Pattern::glob(field.key), text_of(value), name_of(field, "text for " + field.key)});
    }
  }

  void read_reaction(const Item& table) {
    table.allow({"screen", "steps", "flow", "times"});
    Reaction reaction{.name = name_of(table, "steps at the start"), .times = default_times};
    if (const Item* screen = table.find("screen")) {
      ScreenPattern pattern = screen_of(*screen);
      reaction.name = name_of(table, "steps on " + pattern.words());
      reaction.screen = std::move(pattern);
    }
    if (const Item* times = table.find("times")) reaction.times = times->integer(1, max_count);
    if (const Item* flow = table.find("flow")) reaction.steps = read_flow(reading_.of(*flow));
    for (const Item& step : table.items_at("steps")) reaction.steps.push_back(step_of(step));
    if (reaction.steps.empty()) table.fail("[[when]] needs steps or a flow");
    rules_.reactions.push_back(std::move(reaction));
  }

  void read_keep_out(const Item& table) {
    table.allow({"views", "screens", "actions"});
    for (const Item& item : table.items_at("views")) {
      const ViewPattern view = view_of(item);
      rules_.kept_views.push_back({name_of(item, "keep out of " + view.words()), view});
    }
    for (const Item& item : table.items_at("screens")) {
      const ScreenPattern screen = screen_of(item);
      rules_.kept_screens.push_back({name_of(item, "keep out of " + screen.words()), screen});
    }
    for (const Item& item : table.items_at("actions")) {
      rules_.kept_actions.push_back(
          static_cast<KeptAction>(item.choice({"back", "leave", "rotate", "settings", "intents"})));
    }
  }

  void read_assertion(const Item& table) {
    table.allow({"screen", "visible", "not_visible"});
    const std::size_t before = rules_.assertions.size();
    for (const bool visible : {true, false}) {
      for (const Item& item : table.items_at(visible ? "visible" : "not_visible")) {
        const ScreenPattern screen = visible || table.find("screen") != nullptr
                                         ? screen_of(table.at("screen"))
                                         : ScreenPattern();
        rules_.assertions.push_back(
            {name_of(item, "assertion on " + screen.words()), screen, view_of(item), visible});
      }
    }
    if (rules_.assertions.size() == before) table.fail("[[assert]] needs visible or not_visible");
  }

  void read_ignored(const Item& table) {
    table.allow({"views"});
    for (const Item& item : table.items_at("views")) {
      const ViewPattern view = view_of(item);
      rules_.ignored_views.push_back({name_of(item, "ignore " + view.words()), view});
    }
  }

  void read_requirements(const Item& table) {
    table.allow({"coverage", "screens"});
    if (const Item* coverage = table.find("coverage"))
      reading_.config.min_coverage = coverage->number(0, 100);
    for (const Item& item : table.items_at("screens")) {
      const ScreenPattern screen = screen_of(item);
      rules_.required_screens.push_back({name_of(item, "requires " + screen.words()), screen});
    }
  }

 private:
  std::string text_of(const Item& item) const { return with_variables(item, '$', reading_); }

  Pattern pattern_of(const Item* item) const {
    if (item == nullptr) return {};
    item->filled_text();
    return Pattern::glob(text_of(*item));
  }

  ViewPattern view_of(const Item& item) const {
    if (!item.is_table()) return {.name = pattern_of(&item)};
    item.allow({"id", "text", "class", "index"});
    ViewPattern view{.id = pattern_of(item.find("id")),
                     .text = pattern_of(item.find("text")),
                     .class_name = pattern_of(item.find("class"))};
    if (view.source().empty()) item.fail("a view needs an id, a text or a class");
    if (const Item* index = item.find("index"))
      view.index = static_cast<std::size_t>(index->integer(0, max_count));
    return view;
  }

  ScreenPattern screen_of(const Item& item) const {
    if (!item.is_table()) return activity_named(item.text(), reading_.context.manifest, item.place);
    item.allow({"activity", "shows", "lacks"});
    const Item* activity = item.find("activity");
    ScreenPattern screen =
        activity == nullptr
            ? ScreenPattern()
            : activity_named(activity->text(), reading_.context.manifest, activity->place);
    for (const Item& view : item.items_at("shows")) screen.shows.push_back(view_of(view));
    for (const Item& view : item.items_at("lacks")) screen.lacks.push_back(view_of(view));
    if (!screen.activity && screen.shows.empty())
      item.fail("a screen needs an activity, or something that it shows");
    return screen;
  }

  void add_verb(const Item& verb, ScriptStep& step) const {
    using enum ScriptStep::Kind;
    if (verb.key == "type") {
      step.event = {.kind = EventKind::type, .text = text_of(verb)};
    } else if (verb.key == "press") {
      const std::array events{Event::press(keycode::back), Event::press(keycode::enter),
                              Event::press(keycode::menu), Event{.kind = EventKind::submit}};
      step.event = events.at(verb.choice({"back", "enter", "menu", "action"}));
    } else if (verb.key == "wait") {
      step.event = Event::wait(static_cast<std::uint32_t>(verb.number(0, max_seconds) * 1000));
    } else if (verb.key == "scroll") {
      step.event = {
          .kind = EventKind::scroll,
          .direction = static_cast<Direction>(verb.choice({"up", "down", "left", "right"}))};
    } else if (verb.key == "open") {
      step.event = opening(text_of(verb), reading_.context.manifest, verb.place);
    } else {
      step.view = view_of(verb);
      step.event.kind = verb.key == "long_press" ? EventKind::long_press : EventKind::tap;
      if (verb.key == "scroll_to") step.kind = scroll_to;
      if (verb.key == "expect") step.kind = expect;
      if (verb.key == "expect_absent") step.kind = expect_absent;
    }
  }

  ScriptStep step_of(const Item& item) const {
    item.allow({"tap", "long_press", "type", "into", "press", "scroll", "scroll_to", "open", "wait",
                "expect", "expect_absent", "optional"});
    ScriptStep step{.origin = item.place, .optional = item.flag_at("optional")};
    if (step.optional) step.timeout_millis = optional_timeout_millis;
    int verbs = 0;
    for (const Item& verb : item.children) {
      if (verb.key == "into" || verb.key == "optional") continue;
      add_verb(verb, step);
      ++verbs;
    }
    if (verbs != 1) item.fail("a step does one thing, as { tap = \"Log in\" } does");
    if (const Item* field = item.find("into")) {
      if (step.event.kind != EventKind::type) field->fail(R"("into" goes only with "type")");
      step.view = view_of(*field);
    }
    return step;
  }

  const Reading& reading_;
  Rules& rules_;
};

}  // namespace

void read_toml_rules(const Item& root, const Reading& reading) {
  RuleReader reader(reading);
  for (const Item& table : root.items_at("text")) reader.read_text(table);
  for (const Item& table : root.items_at("when")) reader.read_reaction(table);
  for (const Item& table : root.items_at("keep_out")) reader.read_keep_out(table);
  for (const Item& table : root.items_at("assert")) reader.read_assertion(table);
  for (const Item& table : root.items_at("ignore")) reader.read_ignored(table);
  for (const Item& table : root.items_at("require")) reader.read_requirements(table);
}

}  // namespace capuchin
