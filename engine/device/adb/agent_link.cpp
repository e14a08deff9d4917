#include "device/adb/agent_link.h"

#include <fmt/core.h>

#include "device/adb/agent_apk.h"
#include "device/adb/drivers/driver.h"

namespace capuchin {
namespace {

Channel connected(const Adb& adb, const std::string& socket, Channel& process) {
  try {
    return adb.connect(socket, process);
  } catch (const AdbRefusal&) {
    throw;
  } catch (const Error& error) {
    const bool is_signature =
        std::string_view(error.what()).find("signature") != std::string_view::npos;
    throw Error(fmt::format(
        "the agent did not start. {}: {}",
        is_signature ? "Give --agent-key the key that the app is signed with, or use --resign"
                     : "Android said",
        error.what()));
  }
}

}  // namespace

AgentLink::AgentLink(const Adb& adb, const std::string& socket)
    : process_(adb.start(fmt::format(
          "am instrument -w --no-hidden-api-checks -e socket {} {}/capuchin.phone.Agent", socket,
          agent_package))),
      channel_(connected(adb, socket, process_)) {}

CallResult AgentLink::perform(Event event, const Screen& screen, Limits& limits) {
  try {
    const Screen own =
        ask_guest(channel_, wire::event_request(Event::wait(0), {})).observation.screen;
    if (event.target) {
      const std::optional<NodeRef> target = counterpart_of(event.spot.node.in(screen), own);
      if (!target) return CallResult::declined;
      event.spot.node = *target;
    }
    const wire::Answer answer = ask_guest(channel_, wire::event_request(event, {}));
    limits.add(answer.limits);
    return answer.observation.call;
  } catch (const ChannelClosed&) {
    return CallResult::made_up;  // the driver tells why, and nobody whether the values were live
  }
}

LiveObjects AgentLink::live_objects(const Screen& screen) {
  wire::Answer answer;
  try {
    answer = ask_guest(channel_, wire::live_objects_request());
  } catch (const ChannelClosed&) {
    return {};
  }
  const Screen& own = answer.observation.screen;
  const auto seen_as = [&](NodeRef ref) {
    const bool is_there =
        ref.window < own.windows.size() && ref.node < own.windows[ref.window].nodes.size();
    return is_there ? counterpart_of(ref.in(own), screen) : std::nullopt;
  };
  LiveObjects live_objects{std::move(answer.live_objects.objects)};
  for (const LiveObjects::Hold& hold : answer.live_objects.holds) {
    if (const auto view = seen_as(hold.view))
      live_objects.holds.push_back({*view, hold.class_name, hold.as});
  }
  for (const NodeRef node : answer.live_objects.virtual_nodes) {
    if (const auto view = seen_as(node)) live_objects.virtual_nodes.push_back(*view);
  }
  return live_objects;
}

std::optional<NodeRef> counterpart_of(const Node& node, const Screen& other) {
  constexpr std::uint32_t uses = Node::clickable | Node::editable;
  std::optional<NodeRef> best;
  for (std::size_t window = other.windows.size(); window-- > 0 && !best;) {
    for (NodeRef ref{window}; ref.node < other.windows[window].nodes.size(); ++ref.node) {
      const Node& each = ref.in(other);
      if (each.bounds == node.bounds && each.id == node.id &&
          (!best || (each.flags & uses) == (node.flags & uses)))
        best = ref;
    }
  }
  return best;
}

}  // namespace capuchin
