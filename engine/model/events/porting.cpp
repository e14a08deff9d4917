#include "model/events/porting.h"

#include <utility>

namespace capuchin {

Sequence ported(Sequence sequence, const DeviceSettings& phone) {
  double across = static_cast<double>(phone.width) / sequence.device.width;
  double down = static_cast<double>(phone.height) / sequence.device.height;
  const auto scale = [&](int& x, int& y) {
    x = static_cast<int>(x * across);
    y = static_cast<int>(y * down);
  };
  bool is_turned = false;
  for (Event& event : sequence.events) {
    if (!has_trait(event.kind, event_trait::relative)) {
      for (Point& point : event.points) scale(point.x, point.y);
    }
    if (event.target) {
      if (!event.target->class_name.empty()) event.target->class_name = any_class;
      Rect& bounds = event.target->bounds;
      scale(bounds.left, bounds.top);
      scale(bounds.right, bounds.bottom);
    }
    if (event.change.landscape == !is_turned) {
      std::swap(across, down);
      is_turned = !is_turned;
    }
  }
  const Provisions provisions = sequence.device.provisions;
  sequence.device = phone;
  sequence.device.provisions = provisions;
  return sequence;
}

}  // namespace capuchin
