#include "device/wire/wire.h"
#include "fuzz/target.h"
#include "oracles/signature.h"
#include "screen/screen_state.h"
#include "screen/selector.h"
#include "worker.pb.h"

namespace capuchin::fuzz {
namespace {

std::string answer(bool crashes) {
  protocol::Response response;
  protocol::Screen& screen = *response.mutable_screen();
  screen.set_owner(protocol::Screen::APP);
  screen.set_activity("a.Main");
  screen.set_width(720);
  screen.set_height(1280);
  screen.add_notifications()->add_buttons("Reply");
  protocol::Window& window = *screen.add_windows();
  window.set_touchable(true);
  for (int index = 0; index < 5; ++index) {
    protocol::Node& node = *window.add_nodes();
    node.set_parent(index == 0 ? -1 : index / 3);
    node.set_class_name(index == 1 ? "android.widget.ListView" : "android.widget.Button");
    node.set_text(std::to_string(index));
    node.set_flags(0x3fff >> index);
    node.mutable_bounds()->set_right(100 * index + 50);
    node.mutable_bounds()->set_bottom(200);
    node.mutable_range()->set_most(index);
  }
  if (crashes) {
    protocol::Crash::Thrown& thrown = *response.mutable_crash()->add_chain();
    thrown.set_class_name("a.Boom");
    thrown.add_frames()->set_class_name("a.Main");
  }
  return response.SerializeAsString();
}

}  // namespace

std::vector<std::string> seeds() { return {answer(false), answer(true)}; }

// What a worker sends, as far as the engine takes it before it chooses an event.
void feed(std::string_view input) {
  const std::optional<wire::Answer> read = wire::read_answer(std::string(input));
  if (!read) throw Error("garbage");
  const Observation& seen = read->observation;
  if (seen.crash)
    require(signature_of({.chain = seen.crash->chain}, {}, seen.screen.activity).id.size() == 8,
            "an id is 8 digits");
  const ScreenState state = state_of(seen.screen);
  require(!state.actions.empty(), "a screen offers an action");
  for (const Action& action : state.actions) {
    if (action.node)
      aim({.kind = EventKind::tap,
           .target = selector_of(seen.screen, *action.node, EventKind::tap)},
          seen.screen);
  }
}

}  // namespace capuchin::fuzz
