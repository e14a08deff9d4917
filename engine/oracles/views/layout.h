#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/screen.h"

namespace capuchin {

// The roles of the views that change by themselves.
using VolatileViews = std::set<Fingerprint>;

// A node, reduced to what a step may change about it.
struct View {
  Fingerprint role = 0;  // its class and id, with those of its ancestors
  std::string name;      // its id, else its class
  std::string text;
  std::uint32_t state = 0;  // of Node::Flag
  std::string row;          // the name of the list's row that it lies in
  Rect bounds;
  bool is_shown = false;  // it is more than a holder of others, and is not volatile
  bool scrolls = false;   // with what holds it
  bool is_editable = false;
  std::size_t leftmost = 0;  // the first of its subtree

  bool looks_like(const View& other) const {
    return role == other.role && text == other.text && state == other.state;
  }
  bool is(const View& other) const { return looks_like(other) && row == other.row; }
};

// The views of the window in front, with each after its children.
struct Layout {
  Fingerprint page = 0;  // similar layouts have the same
  std::vector<View> views;
};

std::optional<std::size_t> front_window(const Screen& screen);

// Toasts and snackbars, which come and go by themselves. No layout has them.
std::vector<std::string> messages_on(const Screen& screen);

Layout layout_of(const Screen& screen, const VolatileViews& volatile_views = {});

// The roles outside of rows. What a list holds comes and goes on one page.
std::set<Fingerprint> frame_of(const Layout& layout);

// The paper's Similar_layout_type: the same kind of window of the same activity, with mostly the
// same holders.
bool is_similar(const Layout& first, const Layout& second);

}  // namespace capuchin
