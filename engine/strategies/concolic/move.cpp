#include "strategies/concolic/move.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "screen/selector.h"
#include "screen/touch.h"

namespace capuchin {
namespace {

using symbolic::Expr;

// It is not empty, and is a number too.
constexpr auto first_text = "1";
constexpr std::size_t max_nodes_of_a_kind = 12;
constexpr std::array keys{keycode::back,       keycode::menu,       keycode::search,
                          keycode::dpad_up,    keycode::dpad_down,  keycode::dpad_left,
                          keycode::dpad_right, keycode::dpad_center};

std::vector<NodeRef> nodes_with(ActionKind kind, const ScreenState& state) {
  std::vector<NodeRef> nodes;
  for (const Action& action : state.actions) {
    if (action.kind == kind && action.node && nodes.size() < max_nodes_of_a_kind &&
        std::ranges::count(nodes, *action.node) == 0)
      nodes.push_back(*action.node);
  }
  return nodes;
}

std::vector<Event> taps_on(const std::vector<NodeRef>& nodes, const Screen& screen) {
  std::vector<Event> taps;
  for (const NodeRef node : nodes) {
    if (const std::optional<Point> point = reachable_point(screen, node, Touch::press))
      taps.push_back({.kind = EventKind::tap, .points = {*point}});
  }
  return taps;
}

}  // namespace

Move::Move(Event shape, std::uint32_t number, const Screen& screen)
    : shape_(std::move(shape)), number_(number) {
  if (kind() != EventKind::tap && kind() != EventKind::swipe) return;
  extents_ = {{name("x"), screen.width}, {name("y"), screen.height}};
  if (kind() == EventKind::swipe)
    extents_.insert({{name("z.x"), screen.width}, {name("z.y"), screen.height}});
}

// They sort by event, and a drag's end after its start.
std::string Move::name(std::string_view variable) const {
  return fmt::format("{:04}.{}", number_, variable);
}

std::optional<Expr> Move::input(std::string_view kind, std::int32_t frame) const {
  if (kind == "text" && this->kind() == EventKind::type)
    return Expr::variable(name(kind), std::string(first_text));
  if (!extents_.contains(name(kind))) return std::nullopt;
  Expr from = Expr::variable(name(kind), 0);
  if (frame == 0 || this->kind() == EventKind::tap) return from;
  Expr to = Expr::variable(name(fmt::format("z.{}", kind)), 0);
  if (frame > 1) return to;
  using enum symbolic::Operation;
  return Expr::of(shift_right, {Expr::of(add, {from, to}), Expr(1)});
}

Event Move::with(const symbolic::Assignment& values) const {
  Event event = shape_;
  if (const std::optional<Expr> text = input("text", 0))
    event.text = std::get<std::string>(evaluate(*text, values));
  const auto coordinate = [&](std::string_view axis, std::int32_t frame) {
    return std::get<std::int32_t>(evaluate(input(axis, frame).value_or(Expr(0)), values));
  };
  if (extents_.empty()) return event;
  event.points.clear();
  for (std::int32_t frame = 0; frame < (kind() == EventKind::tap ? 1 : 3); ++frame)
    event.points.push_back({coordinate("x", frame), coordinate("y", frame)});
  return event;
}

symbolic::Assignment Move::values_of(const Event& event) const {
  if (kind() == EventKind::type) return {{name("text"), std::string(first_text)}};
  if (extents_.empty()) return {};
  symbolic::Assignment values{{name("x"), event.points.front().x},
                              {name("y"), event.points.front().y}};
  if (kind() == EventKind::swipe)
    values.insert({{name("z.x"), event.points.back().x}, {name("z.y"), event.points.back().y}});
  return values;
}

std::vector<Opening> openings_on(const Screen& screen, const ScreenState& state,
                                 std::uint32_t number, const Offer& offer) {
  std::vector<Opening> all;
  const auto add = [&](const std::vector<Event>& tries) {
    if (!tries.empty()) all.push_back({Move(tries.front(), number, screen), tries});
  };
  if (screen.owner == ScreenOwner::other_app) {
    add({Event::accept()});
    add({Event::press(keycode::back)});
  }
  if (screen.owner != ScreenOwner::app) return all;

  std::vector<NodeRef> canvases = nodes_with(ActionKind::touch, state);
  std::ranges::copy_if(nodes_with(ActionKind::set_value, state), std::back_inserter(canvases),
                       [&](NodeRef node) { return node.in(screen).has(Node::handles_touch); });
  std::vector<Event> touches = taps_on(canvases, screen);
  if (offer.moves.taps && offer.plain_widgets) {
    add({{.kind = EventKind::tap, .points = {{screen.width / 2, screen.height / 2}}}});
  } else if (offer.moves.taps) {
    add(touches);
  }
  for (Event& touch : touches) {
    const Point from = touch.points.front();
    touch = {.kind = EventKind::swipe, .points = {from, {from.x / 2, from.y}}};
  }
  if (offer.moves.drags) add(touches);
  for (const NodeRef field : nodes_with(ActionKind::type, state)) {
    if (offer.moves.text)
      add({{.kind = EventKind::type, .target = selector_of(screen, field, EventKind::type)}});
  }
  for (const int key : keys) {
    if (offer.moves.keys) add({Event::press(key)});
  }
  return all;
}

}  // namespace capuchin
