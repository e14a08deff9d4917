#include "fakes/fake_device.h"

#include <algorithm>
#include <utility>

namespace capuchin::fakes {
namespace {

constexpr int width = 720;
constexpr int row_height = 128;
constexpr std::size_t visible_rows = 10;
constexpr std::size_t rows_per_scroll = 7;
constexpr Rect whole_screen{0, 0, width, row_height* static_cast<int>(visible_rows)};

Node row_node(const Widget& widget, int row, const AppState& state) {
  Node node{.parent = 0,
            .class_name = "Button",
            .text = widget.label,
            .bounds = {0, row * row_height, width, (row + 1) * row_height},
            .flags = Node::enabled | Node::clickable};
  if (widget.checked) node.flags |= Node::checkable;
  if (widget.checked == true) node.flags |= Node::checked;
  if (!widget.press) {
    node.class_name = "EditText";
    node.hint = widget.label;
    node.text = state.values.contains(widget.label) ? state.values.at(widget.label) : "";
    node.flags |= Node::editable;
  }
  return node;
}

}  // namespace

void AppState::crash_in(const std::string& method, const std::string& limit) {
  const StackFrame frame{"org.example.App", method, "App.java", 7, true};
  crash = Crash{"main", {{"java.lang.IllegalStateException", method, {frame}}}, limit};
}

Observation FakeDevice::install(const Sequence& start) {
  history_.push_back(Event::launch());
  state_ = {.installs = state_.installs + 1, .phone = start.device};
  first_row_ = 0;
  return observe();
}

Observation FakeDevice::perform(const Event& event) {
  const std::optional<TraceRequest> trace_request = std::exchange(trace_request_, std::nullopt);
  if (!trace_request) return take(event);
  PathTrace path_trace = path_trace_of(event, trace_request->event);
  const AppState before = state_;
  Observation seen = take(event);
  if (state_.pages != before.pages || state_.values != before.values || state_.crash)
    path_trace.writes = {"state"};
  seen.path_trace = std::move(path_trace);
  return seen;
}

PathTrace FakeDevice::path_trace_of(const Event& event, std::uint32_t number) const {
  if (event.kind != EventKind::tap) return {};
  const int y = event.points.at(0).y;
  constexpr std::uint32_t input = 2;
  PathTrace path_trace{
      .terms = {{.value = static_cast<std::int32_t>(number)}, {.value = 0}, {"y", {0, 1}, y}}};
  for (std::size_t row = 0; row < std::min(widgets_.size(), visible_rows - 1); ++row) {
    const int bottom = static_cast<int>(row + 1) * row_height;
    const auto bound = static_cast<std::uint32_t>(path_trace.terms.size());
    path_trace.terms.push_back({.value = bottom});
    path_trace.terms.push_back({"less", {input, bound}, y < bottom ? 1 : 0});
    path_trace.decisions.push_back({.site = 1, .term = bound + 1});
    if (y < bottom) break;
  }
  return path_trace;
}

Observation FakeDevice::take(const Event& event) {
  history_.push_back(event);
  state_.called_directly = event.approximate;
  state_.settle_millis = event.settle_millis;
  if (event.kind == EventKind::launch && state_.pages.empty()) state_.open("Main");
  if (state_.pages.empty()) return observe();

  if (event.kind == EventKind::wait) state_.waited_millis += event.settle_millis.value_or(0);
  if (event.key == keycode::menu && state_.page() == "Main") state_.open("Menu");
  if (event.kind == EventKind::accept && state_.page() == "Browser") {
    state_.values["accepted"] = "yes";
    state_.pages.pop_back();
  }
  if (event.key == keycode::back) state_.pages.pop_back();
  if (event.kind == EventKind::scroll && widgets_.size() > visible_rows) {
    const bool onward = event.points.at(1).y < event.points.at(0).y;
    first_row_ = onward ? std::min(first_row_ + rows_per_scroll, widgets_.size() - visible_rows)
                        : first_row_ - std::min(first_row_, rows_per_scroll);
  }
  if (event.kind == EventKind::tap || event.kind == EventKind::type) touch(event);
  return observe();
}

void FakeDevice::touch(const Event& event) {
  const std::size_t row = first_row_ + static_cast<std::size_t>(event.points.at(0).y / row_height);
  if (row >= widgets_.size()) return;
  const Widget& widget = widgets_[row];
  if (widget.press) {
    widget.press();
  } else if (event.kind == EventKind::type) {
    state_.values[widget.label] = event.text;
  }
}

Observation FakeDevice::observe() {
  Screen screen{.width = whole_screen.right, .height = whole_screen.bottom};
  widgets_ = state_.pages.empty() ? std::vector<Widget>() : app_(state_);
  if (state_.crash && !state_.crash->limit.empty()) limits_.add(state_.crash->limit);
  if (state_.crash || state_.pages.empty()) return {screen, state_.crash};

  if (shown_page_ != state_.page()) first_row_ = 0;
  shown_page_ = state_.page();
  probes_.at(probe_of_.try_emplace(shown_page_, probe_of_.size()).first->second) = 1;
  screen.activity = "org.example." + shown_page_;
  screen.owner = shown_page_ == "Browser" ? ScreenOwner::other_app : ScreenOwner::app;
  if (screen.owner == ScreenOwner::other_app) return {screen};

  Node list{.class_name = "ListView", .bounds = whole_screen, .flags = Node::enabled};
  if (state_.values.contains("caption")) list.text = state_.values.at("caption");
  if (first_row_ > 0) list.flags |= Node::scrolls_up;
  if (first_row_ + visible_rows < widgets_.size()) list.flags |= Node::scrolls_down;
  Window window{.bounds = whole_screen, .focused = true, .touchable = true, .nodes = {list}};
  for (std::size_t row = 0; row < visible_rows && first_row_ + row < widgets_.size(); ++row) {
    window.nodes.push_back(row_node(widgets_[first_row_ + row], static_cast<int>(row), state_));
  }
  screen.windows.push_back(window);
  return {
      .screen = screen, .violations = std::exchange(state_.violations, {}), .busy = state_.busy};
}

Picture FakeDevice::capture(const Framing& /*framing*/) {
  return {shown_page_, widgets_.empty() && shown_page_ != "Splash"};
}

std::vector<Widget> notes_app(AppState& state) {
  const auto opener = [&state](const std::string& page) {
    return Widget{page, [&state, page] { state.open(page); }};
  };
  const auto idle_rows = [](const std::string& name, int count) {
    std::vector<Widget> rows;
    rows.reserve(static_cast<std::size_t>(count));
    for (int row = 0; row < count; ++row) rows.push_back({name + std::to_string(row), [] {}});
    return rows;
  };
  if (state.page() == "Main") {
    const Widget overflow{"More options", [&state] { state.open("Menu"); }};
    return {opener("Archive"), opener("About"), opener("Browser"), overflow};
  }
  if (state.page() == "Menu") return {opener("About"), opener("Settings")};
  if (state.page() == "Archive") return idle_rows("Note ", 1000);
  if (state.page() == "Settings") {
    std::vector<Widget> rows = idle_rows("Option ", 15);
    rows.push_back(opener("Account"));
    return rows;
  }
  if (state.page() == "Account") {
    return {{"Name"}, {"Save", [&state] {
                         if (!state.values["Name"].empty()) state.crash_in("save");
                       }}};
  }
  return idle_rows("Line ", 2);
}

Event tap(const std::string& label) {
  return {.kind = EventKind::tap,
          .target = Selector{.class_name = "Button", .label = label},
          .points = {{0, 0}}};
}

}  // namespace capuchin::fakes
