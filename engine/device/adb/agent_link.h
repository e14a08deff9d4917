#pragma once

#include "device/adb/client/adb.h"
#include "device/device.h"

namespace capuchin {

// The agent in one process of the app. It names views as the app has them, and the engine as
// accessibility does, so each is found again by its place and its id.
class AgentLink {
 public:
  // Starts the app's process anew. Throws Error, saying what to do, if Android refuses.
  AgentLink(const Adb& adb, const std::string& socket);

  // Both are for the tidied `screen` in front, and give up if the app's process has ended.
  CallResult perform(Event event, const Screen& screen, Limits& limits);
  LiveObjects live_objects(const Screen& screen);

 private:
  Channel process_;
  Channel channel_;
};

// The node on `other` that is the same view.
std::optional<NodeRef> counterpart_of(const Node& node, const Screen& other);

}  // namespace capuchin
