#include <algorithm>
#include <cmath>
#include <utility>

#include "device/wire/wire.h"
#include "formats/names.h"
#include "worker.pb.h"

namespace capuchin::wire {
namespace {

// The worker reads no more of a window than this.
constexpr int max_nodes_of_a_window = 10'000;
constexpr int max_depth = 256;
constexpr int max_windows = 500;
constexpr int max_nodes = 50'000;
constexpr int max_gaps = 1000;
constexpr int max_violations = 100;

// Keeps arithmetic on coordinates far from overflowing.
int coordinate(std::int64_t value) {
  constexpr std::int64_t bound = 100'000;
  return static_cast<int>(std::clamp(value, -bound, bound));
}

Rect read_rect(const protocol::Rect& rect) {
  return {coordinate(rect.left()), coordinate(rect.top()), coordinate(rect.right()),
          coordinate(rect.bottom())};
}

bool is_sound(const protocol::Window& window) {
  if (window.nodes_size() > max_nodes_of_a_window) return false;
  std::vector<int> depths;
  for (const protocol::Node& node : window.nodes()) {
    const int parent = node.parent();
    if (parent < -1 || parent >= std::ssize(depths)) return false;
    depths.push_back(parent < 0 ? 1 : depths[static_cast<std::size_t>(parent)] + 1);
    if (depths.back() > max_depth) return false;
  }
  return window.kind() >= 0 && window.kind() <= protocol::Window::OVERLAY;
}

bool is_sound(const protocol::Record& path_trace) {
  const auto is_before = [](int end) {
    return [end](std::uint32_t term) { return std::cmp_less(term, end); };
  };
  for (int index = 0; index < path_trace.terms_size(); ++index) {
    if (!std::ranges::all_of(path_trace.terms(index).operands(), is_before(index))) return false;
  }
  return std::ranges::all_of(path_trace.decisions(), is_before(path_trace.terms_size()),
                             &protocol::Record::Decision::term);
}

bool is_sound(const protocol::Crash& crash) {
  return crash.gaps_size() <= max_gaps && crash.chain_size() > 0;
}

bool is_sound(const protocol::Violation& violation) {
  return value_named<FindingKind>(violation.kind()) && is_sound(violation.body());
}

bool is_sound(const protocol::Response& response) {
  const protocol::Screen& screen = response.screen();
  int nodes = 0;
  for (const protocol::Window& window : screen.windows()) nodes += window.nodes_size();
  return screen.windows_size() <= max_windows && nodes <= max_nodes && screen.owner() >= 0 &&
         screen.owner() <= protocol::Screen::OTHER_APP &&
         std::ranges::all_of(screen.windows(), [](const auto& w) { return is_sound(w); }) &&
         is_sound(response.record()) && (!response.has_crash() || is_sound(response.crash())) &&
         response.violations_size() <= max_violations &&
         std::ranges::all_of(response.violations(),
                             [](const auto& each) { return is_sound(each); });
}

std::optional<Range> read_range(const protocol::Node& node) {
  const protocol::Range& range = node.range();
  const auto is_sane = [](double number) { return std::abs(number) < 1e9; };
  if (!node.has_range() || range.kind() < 0 || range.kind() > protocol::Range::LIST ||
      !is_sane(range.least()) || !is_sane(range.most()) || !is_sane(range.value()) ||
      range.least() >= range.most()) {
    return std::nullopt;
  }
  return Range{static_cast<Range::Kind>(range.kind()), range.least(), range.most(), range.value(),
               coordinate(range.shown())};
}

Window read_window(const protocol::Window& message) {
  Window window{.kind = static_cast<WindowKind>(message.kind()),
                .bounds = read_rect(message.bounds()),
                .focused = message.focused(),
                .touchable = message.touchable()};
  window.nodes.reserve(static_cast<std::size_t>(message.nodes_size()));
  for (const protocol::Node& node : message.nodes()) {
    window.nodes.push_back({.parent = node.parent(),
                            .class_name = node.class_name(),
                            .id = node.id(),
                            .text = node.text(),
                            .description = node.description(),
                            .hint = node.hint(),
                            .bounds = read_rect(node.bounds()),
                            .flags = node.flags(),
                            .input_type = node.input_type(),
                            .range = read_range(node)});
  }
  return window;
}

Screen read_screen(const protocol::Screen& message) {
  Screen screen{.owner = static_cast<ScreenOwner>(message.owner()),
                .activity = message.activity(),
                .width = coordinate(message.width()),
                .height = coordinate(message.height()),
                .toasts = {message.toasts().begin(), message.toasts().end()},
                .broadcasts = {message.broadcasts().begin(), message.broadcasts().end()},
                .watches_network = message.watches_network(),
                .watches_storage = message.watches_storage()};
  for (const protocol::Notification& each : message.notifications()) {
    screen.notifications.push_back({each.title(), {each.buttons().begin(), each.buttons().end()}});
  }
  for (const protocol::Window& window : message.windows()) {
    screen.windows.push_back(read_window(window));
  }
  return screen;
}

// The translator splits a huge method into parts that it calls. The part knows the line, and its
// caller has the name.
std::vector<StackFrame> read_frames(
    const google::protobuf::RepeatedPtrField<protocol::Crash::Frame>& stack) {
  std::vector<StackFrame> frames;
  for (const protocol::Crash::Frame& frame : stack) {
    if (!frames.empty() && frames.back().method.starts_with("capuchin$part$")) {
      frames.back().method = frame.method();
    } else {
      frames.push_back(
          {frame.class_name(), frame.method(), frame.file(), frame.line(), frame.in_apk()});
    }
  }
  return frames;
}

// A worker reports no nested extras.
Intent read_intent(const protocol::SendIntent& message) {
  Intent intent{.action = message.action(),
                .component = message.component(),
                .categories = {message.categories().begin(), message.categories().end()},
                .data = message.data(),
                .type = message.type(),
                .verbatim = true,
                .forced = true};
  for (const protocol::Extra& extra : message.extras())
    intent.extras.push_back({extra.key(), extra.type(), extra.value()});
  return intent;
}

LiveObjects read_live_objects(const protocol::Census& message) {
  const auto read_ref = [](const protocol::NodeRef& ref) {
    return NodeRef{ref.window(), ref.node()};
  };
  LiveObjects live_objects;
  for (const auto& each : message.classes())
    live_objects.objects[each.name()] = coordinate(each.count());
  for (const auto& hold : message.holds())
    live_objects.holds.push_back({read_ref(hold.view()), hold.class_name(), hold.as()});
  for (const auto& node : message.virtual_nodes())
    live_objects.virtual_nodes.push_back(read_ref(node));
  return live_objects;
}

PathTrace read_path_trace(const protocol::Record& message) {
  PathTrace path_trace{.writes = {message.writes().begin(), message.writes().end()},
                       .stored_input = message.stored_input(),
                       .incomplete = message.incomplete(),
                       .cut = message.cut()};
  for (const protocol::Record::Term& each : message.terms()) {
    PathTrace::Term& term = path_trace.terms.emplace_back(
        each.operation(), std::vector(each.operands().begin(), each.operands().end()),
        each.int32());
    if (each.has_int64()) term.value = each.int64();
    if (each.has_float32()) term.value = each.float32();
    if (each.has_float64()) term.value = each.float64();
    if (each.has_text()) term.value = each.text();
  }
  for (const protocol::Record::Decision& each : message.decisions())
    path_trace.decisions.push_back({each.site(), each.term(), each.in_apk(), each.many()});
  return path_trace;
}

Crash read_crash(const protocol::Crash& message) {
  Crash crash{.thread = message.thread(), .limit = message.limit(), .is_hang = message.hang()};
  for (const protocol::Crash::Thrown& cause : message.chain()) {
    crash.chain.push_back({cause.class_name(), cause.message(), read_frames(cause.frames())});
  }
  return crash;
}

blame::Gap read_gap(const protocol::Gap& message) {
  blame::Gap gap{message.what(), message.is_missing_part(), read_frames(message.frames()),
                 message.thrown(), message.null_class()};
  for (const protocol::Gap::Callback& each : message.unheard())
    gap.unheard.push_back({each.class_name(), each.method()});
  return gap;
}

Schema read_schema(const protocol::Schema& message) {
  const auto last = static_cast<std::uint32_t>(Schema::Kind::object);
  Schema schema{.kind = static_cast<Schema::Kind>(std::min(message.kind(), last)),
                .key = message.key(),
                .name = message.name(),
                .nullable = message.nullable(),
                .optional = message.is_optional(),
                .choices = {message.choices().begin(), message.choices().end()},
                .format = message.format()};
  for (const protocol::Schema& part : message.parts()) schema.parts.push_back(read_schema(part));
  return schema;
}

ParseHint read_parse_hint(const protocol::ParseHint& message) {
  const auto last = static_cast<std::uint32_t>(ParseHint::Kind::exception);
  return {static_cast<ParseHint::Kind>(std::min(message.kind(), last)),
          message.has_shape() ? std::optional(message.shape()) : std::nullopt,
          read_schema(message.schema()), message.text(), message.other()};
}

Circumstances read_circumstances(const protocol::Crash& message) {
  Circumstances circumstances{.stamp = static_cast<std::uint8_t>(message.stamp())};
  for (const protocol::Gap& gap : message.gaps()) circumstances.gaps.push_back(read_gap(gap));
  return circumstances;
}

}  // namespace

std::optional<Answer> read_answer(const std::string& message) {
  protocol::Response response;
  if (!response.ParseFromString(message) || !is_sound(response)) return std::nullopt;
  Answer answer{.failure = response.failure(),
                .observation = {.screen = read_screen(response.screen())}};
  if (response.has_crash()) answer.observation.crash = read_crash(response.crash());
  answer.of_crash = read_circumstances(response.crash());
  for (const protocol::Violation& each : response.violations())
    answer.suspects.push_back({value_named<FindingKind>(each.kind()).value(),
                               read_crash(each.body()), read_circumstances(each.body())});
  if (response.has_pending_millis()) answer.observation.pending_millis = response.pending_millis();
  for (const protocol::Comparison& each : response.comparisons()) {
    answer.observation.comparisons.push_back({each.typed(), each.other(), each.numeric()});
  }
  for (const auto& each : response.sent()) answer.observation.sent.push_back(read_intent(each));
  for (const auto& each : response.missed()) answer.observation.missed.push_back(read_intent(each));
  if (response.consulted_network()) answer.observation.consulted.insert(Setting::network);
  if (response.consulted_ringer()) answer.observation.consulted.insert(Setting::ringer);
  if (response.has_picture()) {
    answer.picture = {response.picture().png(), response.picture().blank()};
  }
  for (const protocol::Limit& limit : response.limits()) {
    answer.limits.add(limit.what(), limit.count());
  }
  for (const protocol::Limit& call : response.unanswered())
    answer.limits.add_unanswered(call.what(), call.count());
  answer.live_objects = read_live_objects(response.census());
  if (response.call_result() == protocol::MADE_UP) answer.observation.call = CallResult::made_up;
  if (response.call_result() == protocol::DECLINED) answer.observation.call = CallResult::declined;
  answer.observation.busy = response.busy();
  if (response.has_record()) answer.observation.path_trace = read_path_trace(response.record());
  for (const protocol::ParseHint& each : response.parse_hints())
    answer.observation.parse_hints.push_back(read_parse_hint(each));
  answer.stamp = static_cast<std::uint8_t>(response.stamp());
  answer.worn_out = response.worn_out();
  answer.declined = response.declined();
  answer.log = response.log();
  answer.relayed = response.relayed();
  if (const protocol::Traffic& traffic = response.traffic(); response.has_traffic())
    answer.traffic = {traffic.connection(), traffic.host(), traffic.port(), traffic.sent()};
  if (const protocol::Death& death = response.death(); response.has_death())
    answer.death = {
        static_cast<Death::Kind>(std::clamp<int>(death.kind(), 0, protocol::Death::ANR)),
        death.text()};
  answer.observation.barred = response.barred_activity();
  answer.observation.met_limit = !response.limits().empty();
  return answer;
}

}  // namespace capuchin::wire
