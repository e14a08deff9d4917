#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/pattern.h"
#include "model/screen.h"

// How a user names views and screens. All the parts that are given must match.
namespace capuchin {

struct ViewPattern {
  Pattern name;  // its id or its text
  Pattern id;
  Pattern text;  // or its hint or description
  Pattern class_name;
  std::optional<int> position;  // among its parent's visible children
  std::shared_ptr<const ViewPattern> parent;
  std::size_t index = 0;  // which of the matches a step goes to

  bool matches(const Window& window, std::size_t node) const;
  // For what has a text and no more, such as a toast.
  bool matches_text(std::string_view shown) const;
  // What the user wrote to tell it from others.
  const std::string& source() const;
  std::string words() const;
};

struct ScreenPattern {
  Pattern activity;  // its full or simple name
  std::vector<ViewPattern> shows;
  std::vector<ViewPattern> lacks;

  bool names_activity(std::string_view class_name) const;
  bool is_just_an_activity() const { return activity && shows.empty() && lacks.empty(); }
  // Only the app's own screens match.
  bool matches(const Screen& screen) const;
  std::string source() const;
  std::string words() const;
};

// In drawing order, also those under a dialog.
std::vector<NodeRef> views_like(const ViewPattern& pattern, const Screen& screen);

// The node itself or the nearest around it that has one of the flags.
std::optional<NodeRef> holder_of(NodeRef node, const Screen& screen, std::uint32_t flags);

// The nearest text before a widget is mostly its caption.
std::string_view caption_of(const Window& window, std::size_t node);

// Whether it matches a field's id, description, label or caption.
bool names_field(const Pattern& name, const Screen& screen, NodeRef field);

// The texts that a finger could reach, or for a view without one its hint or description.
std::vector<std::string> texts_on(const Screen& screen);

}  // namespace capuchin
