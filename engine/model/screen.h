#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/fingerprint.h"

namespace capuchin {

struct Point {
  int x = 0;
  int y = 0;

  bool operator==(const Point&) const = default;
};

struct Rect {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  int width() const { return right - left; }
  int height() const { return bottom - top; }
  bool empty() const { return width() <= 0 || height() <= 0; }
  bool contains(Point point) const {
    return point.x >= left && point.x < right && point.y >= top && point.y < bottom;
  }
  // The point that lies so many per cent of the way across and down.
  Point at_percent(int across, int down) const {
    return {left + width() * across / 100, top + height() * down / 100};
  }

  bool operator==(const Rect&) const = default;
};

// The values that a widget offers.
struct Range {
  enum class Kind : std::uint8_t { slider, picker, list };

  Kind kind = Kind::slider;
  double least = 0;
  double most = 0;
  double value = 0;  // of a list: the first position that shows
  int shown = 0;     // of a list: how many do
};

// A View, or a virtual node such as Compose's.
struct Node {
  // The values are those of protocol/worker.proto.
  enum Flag : std::uint16_t {
    enabled = 1,
    clickable = 2,
    long_clickable = 4,
    editable = 8,
    checkable = 16,
    checked = 32,
    selected = 64,
    focused = 128,
    password = 256,
    scrolls_up = 512,  // more content lies that way
    scrolls_down = 1024,
    scrolls_left = 2048,
    scrolls_right = 4096,
    handles_touch = 8192,
  };

  int parent = -1;  // an earlier index in the window's nodes; -1 for the root
  std::string class_name;
  std::string id;
  std::string text;
  std::string description;
  std::string hint;
  Rect bounds;
  std::uint32_t flags = 0;
  int input_type = 0;  // android.text.InputType
  std::optional<Range> range;
  bool ignored = false;  // by the user's word, what it shows is never compared

  bool has(std::uint32_t any_of) const { return (flags & any_of) != 0; }
  bool scrolls() const { return has(scrolls_up | scrolls_down | scrolls_left | scrolls_right); }
  bool is_list() const;
};

enum class WindowKind : std::uint8_t { activity, dialog, popup, overlay };

struct Window {
  WindowKind kind = WindowKind::activity;
  Rect bounds;
  bool focused = false;
  bool touchable = false;
  std::vector<Node> nodes;  // depth first, in drawing order
};

// Of the classes and ids from the node up to the root.
Fingerprint ancestry(const Window& window, std::size_t node);

enum class ScreenOwner : std::uint8_t { home, app, other_app };

struct Notification {
  std::string title;
  std::vector<std::string> buttons;
};

struct Screen {
  ScreenOwner owner = ScreenOwner::home;
  std::string activity;
  std::vector<Window> windows;  // bottom first
  int width = 0;
  int height = 0;
  std::vector<std::string> toasts;  // shown since the event before
  std::vector<Notification> notifications;
  // What the app would notice besides touches.
  std::vector<std::string> broadcasts;
  bool watches_network = false;
  bool watches_storage = false;
};

// Of everything on the screen. Findings store it, so it must not change for an equal screen.
Fingerprint content_of(const Screen& screen);

// A node's place in one Screen.
struct NodeRef {
  std::size_t window = 0;
  std::size_t node = 0;

  const Node& in(const Screen& screen) const { return screen.windows[window].nodes[node]; }

  bool operator==(const NodeRef&) const = default;
};

}  // namespace capuchin
