#include <span>

#include "device/wire/wire.h"
#include "worker.pb.h"

namespace capuchin::wire {
namespace {

constexpr std::uint32_t tap_millis = 10;  // less than a frame
constexpr std::uint32_t long_press_millis = 800;
constexpr std::uint32_t move_millis = 16;
constexpr int moves_per_stroke = 4;
// A finger that has rested this long before it lifts causes no fling.
constexpr std::uint32_t rest_millis = 150;
constexpr std::uint32_t between_taps_millis = 100;

void set_point(protocol::Point& message, Point point) {
  message.set_x(point.x);
  message.set_y(point.y);
}

void add_frame(protocol::Gesture& gesture, std::uint32_t after_millis,
               std::initializer_list<Point> fingers) {
  protocol::Gesture::Frame& frame = *gesture.add_frames();
  frame.set_after_millis(after_millis);
  for (const Point finger : fingers) set_point(*frame.add_fingers(), finger);
}

Point on_the_way(Point from, Point to, int move) {
  return {from.x + (to.x - from.x) * move / moves_per_stroke,
          from.y + (to.y - from.y) * move / moves_per_stroke};
}

void press(protocol::Gesture& gesture, Point point, std::uint32_t millis) {
  add_frame(gesture, 0, {point});
  add_frame(gesture, millis, {point});
}

void move_along(protocol::Gesture& gesture, std::span<const Point> path) {
  // A bare start and end would be one move, which a scrolling view spends on noticing the drag.
  const int first_move = path.size() == 2 ? 1 : moves_per_stroke;
  for (std::size_t leg = 1; leg < path.size(); ++leg) {
    for (int move = first_move; move <= moves_per_stroke; ++move) {
      add_frame(gesture, move_millis, {on_the_way(path[leg - 1], path[leg], move)});
    }
  }
}

void pinch(protocol::Gesture& gesture, const std::vector<Point>& points) {
  for (int move = 0; move <= moves_per_stroke; ++move) {
    add_frame(gesture, move == 0 ? 0 : move_millis,
              {on_the_way(points.at(0), points.at(1), move),
               on_the_way(points.at(2), points.at(3), move)});
  }
}

void set_change(protocol::Configure& message, const SettingsChange& change) {
  if (change.landscape) message.set_landscape(*change.landscape);
  if (change.dark) message.set_dark(*change.dark);
  if (change.locale) message.set_locale(*change.locale);
  if (change.font_percent) message.set_font_scale(static_cast<float>(*change.font_percent) / 100);
  if (change.network)
    message.set_network(static_cast<protocol::Configure::Network>(*change.network));
  if (change.sd_card) message.set_sd_card(*change.sd_card);
  if (change.do_not_disturb) message.set_do_not_disturb(*change.do_not_disturb);
}

void set_extra(protocol::Extra& message, const Extra& extra) {
  message.set_key(extra.key);
  message.set_type(extra.type);
  message.set_value(extra.value);
  for (const Extra& item : extra.items) set_extra(*message.add_items(), item);
}

void set_intent(protocol::SendIntent& message, const Intent& intent) {
  message.set_action(intent.action);
  message.set_component(intent.component);
  for (const std::string& category : intent.categories) message.add_categories(category);
  message.set_data(intent.data);
  message.set_type(intent.type);
  for (const Extra& extra : intent.extras) set_extra(*message.add_extras(), extra);
  message.set_flags(intent.flags);
  message.set_recipient(static_cast<protocol::SendIntent::Recipient>(intent.recipient));
  message.set_blank_action(intent.blank_action);
  message.set_verbatim(intent.verbatim);
  message.set_forced(intent.forced);
}

protocol::Direct::Kind direct_kind(EventKind kind) {
  switch (kind) {
    case EventKind::tap:
      return protocol::Direct::CLICK;
    case EventKind::long_press:
      return protocol::Direct::LONG_CLICK;
    case EventKind::type:
      return protocol::Direct::SET_TEXT;
    case EventKind::pause:
      return protocol::Direct::PAUSE_AND_RESUME;
    case EventKind::restart:
      return protocol::Direct::STOP_AND_START;
    case EventKind::relaunch:
      return protocol::Direct::RELAUNCH;
    case EventKind::pick:
    case EventKind::select:
      return protocol::Direct::SET_VALUE;
    default:
      throw Error("this kind of event has no approximate form");
  }
}

void set_call(protocol::Direct& message, const Event& event) {
  message.set_kind(direct_kind(event.kind));
  message.set_window(static_cast<std::uint32_t>(event.spot.node.window));
  message.set_node(static_cast<std::uint32_t>(event.spot.node.node));
  message.set_text(event.text);
  message.set_value(event.number);
}

void set_callback(protocol::Callback& message, const Event& event) {
  const Call& call = event.call;
  message.set_class_name(call.class_name);
  message.set_method(call.method);
  message.set_descriptor_text(call.descriptor);
  message.set_choice(static_cast<std::uint32_t>(call.choice));
  for (const auto& [place, value] : call.values)
    set_extra(*message.add_values(), {.key = place, .value = value});
  set_intent(*message.mutable_intent(), call.intent);
  if (!event.target) return;
  message.mutable_target()->set_window(static_cast<std::uint32_t>(event.spot.node.window));
  message.mutable_target()->set_node(static_cast<std::uint32_t>(event.spot.node.node));
}

void set_phone(protocol::Phone& message, const DeviceSettings& settings) {
  message.set_width(static_cast<std::uint32_t>(settings.width));
  message.set_height(static_cast<std::uint32_t>(settings.height));
  message.set_locale(settings.locale);
  message.set_dark(settings.dark);
  message.set_simulated_internet(settings.provisions.simulated_internet);
  message.set_starts_offline(settings.provisions.starts_offline);
  for (const std::string& name : settings.provisions.granted) message.add_granted(name);
  for (const std::string& name : settings.provisions.denied) message.add_denied(name);
}

void add_inputs(protocol::Act& act, const Event& event) {
  const auto new_gesture = [&act]() -> auto& { return *act.add_inputs()->mutable_gesture(); };
  switch (event.kind) {
    case EventKind::tap:
      press(new_gesture(), event.points.at(0), tap_millis);
      break;
    case EventKind::long_press:
      press(new_gesture(), event.points.at(0), long_press_millis);
      break;
    case EventKind::scroll:
    case EventKind::swipe: {
      protocol::Gesture& gesture = new_gesture();
      add_frame(gesture, 0, {event.points.at(0)});
      move_along(gesture, event.points);
      const bool rests = event.kind == EventKind::scroll;
      add_frame(gesture, rests ? rest_millis : 0, {event.points.back()});
      break;
    }
    case EventKind::pinch:
      pinch(new_gesture(), event.points);
      break;
    case EventKind::type:
      if (!event.points.empty()) press(new_gesture(), event.points.front(), tap_millis);
      act.add_inputs()->mutable_text()->set_text(event.text);
      break;
    case EventKind::key:
      act.add_inputs()->mutable_key()->set_code(event.key);
      break;
    case EventKind::trackball: {
      protocol::Trackball& ball = *act.add_inputs()->mutable_trackball();
      for (const Point move : event.points) set_point(*ball.add_moves(), move);
      ball.set_click(event.click);
      break;
    }
    case EventKind::accept:
      act.add_inputs()->mutable_accept();
      break;
    case EventKind::configure:
      set_change(*act.add_inputs()->mutable_configure(), event.change);
      break;
    case EventKind::kill:
      act.add_inputs()->mutable_kill_process();
      break;
    case EventKind::drag: {
      protocol::Gesture& gesture = new_gesture();
      press(gesture, event.points.at(0), long_press_millis);
      move_along(gesture, event.points);
      add_frame(gesture, rest_millis, {event.points.back()});
      break;
    }
    case EventKind::double_tap:
      press(new_gesture(), event.points.at(0), tap_millis);
      press(new_gesture(), event.points.at(0), tap_millis);
      act.mutable_between()->set_millis(between_taps_millis);
      break;
    case EventKind::two_fingers: {
      protocol::Gesture& gesture = new_gesture();
      add_frame(gesture, 0, {event.points.at(0), event.points.at(1)});
      add_frame(gesture, tap_millis, {event.points.at(0), event.points.at(1)});
      break;
    }
    case EventKind::submit:
      act.add_inputs()->mutable_editor_action();
      break;
    case EventKind::pause:
      act.add_inputs()->mutable_cover();
      break;
    case EventKind::notification: {
      protocol::TapNotification& tap = *act.add_inputs()->mutable_tap_notification();
      tap.set_index(static_cast<std::uint32_t>(event.spot.notification));
      tap.set_button(static_cast<std::uint32_t>(event.number));
      break;
    }
    case EventKind::intent:
      set_intent(*act.add_inputs()->mutable_send_intent(), event.intent);
      break;
    case EventKind::trim_memory:
      act.add_inputs()->mutable_trim_memory()->set_level(event.number);
      break;
    case EventKind::sensor: {
      protocol::SensorReading& reading = *act.add_inputs()->mutable_sensor_reading();
      reading.set_type(event.number);
      for (const float value : event.reading) reading.add_values(value);
      break;
    }
    case EventKind::call:
      set_callback(*act.add_inputs()->mutable_callback(), event);
      break;
    case EventKind::wait:
    case EventKind::launch:
    case EventKind::server:
      break;
    case EventKind::pick:
    case EventKind::select:
    case EventKind::restart:
    case EventKind::relaunch:
      throw Error("a device takes this event only in parts");
  }
}

protocol::Launch& set_launch(protocol::Request& request, const Entry& entry) {
  protocol::Launch& launch = *request.mutable_launch();
  launch.set_component(entry.component);
  if (entry.kind == EntryKind::service) launch.set_kind(protocol::Launch::SERVICE);
  if (entry.kind == EntryKind::receiver) launch.set_kind(protocol::Launch::RECEIVER);
  return launch;
}

}  // namespace

std::string boot_request(const BootPaths& paths, const DeviceSettings& settings,
                         const std::vector<std::string>& barred_activities,
                         const std::vector<std::string>& allowed_hosts,
                         const Authority* authority) {
  protocol::Request request;
  protocol::Boot& boot = *request.mutable_boot();
  boot.set_apk(paths.apk);
  boot.set_classes(paths.classes);
  boot.set_coverage(paths.coverage);
  boot.set_root(paths.root);
  boot.set_density(static_cast<std::uint32_t>(settings.density));
  set_phone(*boot.mutable_phone(), settings);
  boot.set_allow_network(settings.network);
  for (const std::string& host : allowed_hosts) boot.add_allowed_hosts(host);
  if (authority != nullptr) {
    boot.mutable_internet()->set_authority(authority->certificate());
    boot.mutable_internet()->set_authority_file(authority->file_name());
  }
  for (const std::string& split : paths.splits) boot.add_splits(split);
  for (const auto& [source, target] : paths.files) {
    protocol::PlacedFile& file = *boot.add_files();
    file.set_source(source);
    file.set_target(target);
  }
  for (const std::string& activity : barred_activities) boot.add_barred_activities(activity);
  return request.SerializeAsString();
}

std::string delivery_request(const Delivery& delivery) {
  protocol::Request request;
  protocol::Delivery& message = *request.mutable_delivery();
  message.set_received(delivery.bytes);
  message.set_delay_millis(delivery.delay_millis);
  message.set_closes(delivery.closes);
  message.set_watches(delivery.watches);
  for (const std::string& value : delivery.values) message.add_values(value);
  message.set_key_digest(delivery.key_digest);
  message.set_pin(delivery.pin);
  return request.SerializeAsString();
}

std::string install_request(const Sequence& start) {
  protocol::Request request;
  protocol::Launch& launch = set_launch(request, start.entry);
  launch.set_fresh(true);
  launch.set_seed(start.seed);
  set_phone(*launch.mutable_phone(), start.device);
  return request.SerializeAsString();
}

std::string event_request(const Event& event, const Entry& entry,
                          const std::optional<TraceRequest>& trace_request) {
  protocol::Request request;
  protocol::Settle* settle = nullptr;
  if (event.kind == EventKind::launch) {
    settle = set_launch(request, entry).mutable_settle();
  } else {
    protocol::Act& act = *request.mutable_act();
    event.approximate ? set_call(*act.add_inputs()->mutable_direct(), event)
                      : add_inputs(act, event);
    settle = act.mutable_settle();
    if (trace_request) {
      act.mutable_watch()->set_event(trace_request->event);
      act.mutable_watch()->set_writes(trace_request->writes);
    }
  }
  if (event.settle_millis) settle->set_millis(*event.settle_millis);
  return request.SerializeAsString();
}

std::string capture_request(const Framing& framing) {
  protocol::Request request;
  protocol::Capture& capture = *request.mutable_capture();
  capture.set_half_size(framing.half_size);
  for (const Rect& area : framing.hidden) {
    protocol::Rect& hidden = *capture.add_hidden();
    hidden.set_left(area.left);
    hidden.set_top(area.top);
    hidden.set_right(area.right);
    hidden.set_bottom(area.bottom);
  }
  return request.SerializeAsString();
}

std::string live_objects_request() {
  protocol::Request request;
  request.mutable_take_census();
  return request.SerializeAsString();
}

std::string log_request() {
  protocol::Request request;
  request.mutable_read_log();
  return request.SerializeAsString();
}

std::string server_boot_request(const std::string& package,
                                const std::vector<std::string>& barred_activities) {
  protocol::Request request;
  request.mutable_boot()->set_package_name(package);
  request.mutable_boot()->mutable_barred_activities()->Add(barred_activities.begin(),
                                                           barred_activities.end());
  return request.SerializeAsString();
}

std::string relay_request(Guest guest, const std::string& request) {
  protocol::Request outer;
  outer.mutable_relay()->set_guest(static_cast<protocol::Relay::Guest>(guest));
  outer.mutable_relay()->set_request(request);
  return outer.SerializeAsString();
}

std::string force_stop_request() {
  protocol::Request request;
  request.mutable_act()->add_inputs()->mutable_force_stop();
  return request.SerializeAsString();
}

std::string permissions_request(const Provisions& provisions) {
  protocol::Request request;
  set_phone(*request.mutable_act()->add_inputs()->mutable_permissions(),
            {.provisions = provisions});
  return request.SerializeAsString();
}

std::string insertion_request(const std::string& text) {
  protocol::Request request;
  protocol::Text& typed = *request.mutable_act()->add_inputs()->mutable_text();
  typed.set_text(text);
  typed.set_at_cursor(true);
  return request.SerializeAsString();
}

}  // namespace capuchin::wire
