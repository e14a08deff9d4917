#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "formats/fields.h"
#include "screen/screen_state.h"
#include "symbolic/solver/input_solver.h"

namespace capuchin {

// What the sequences are made of.
struct Moves {
  bool taps = true;
  bool drags = true;
  bool text = true;
  bool keys = false;
};

// An event whose points, or whose text, are variables.
class Move {
 public:
  Move() = default;
  // `number` is its place among the moves of a sequence, from 1.
  Move(Event shape, std::uint32_t number, const Screen& screen);

  EventKind kind() const { return shape_.kind; }
  Event with(const symbolic::Assignment& values) const;
  // The values by which it would be the event, which is of its kind.
  symbolic::Assignment values_of(const Event& event) const;

  // What an input of a PathTrace stands for.
  std::optional<symbolic::Expr> input(std::string_view kind, std::int32_t frame) const;
  const symbolic::Extents& extents() const { return extents_; }

  void fields(auto& list) {
    list(1, shape_);
    list(2, number_);
    list(3, extents_);
    for (const auto& [variable, extent] : extents_)
      require_sound(!list.reads || extent > 0, "search");
  }

 private:
  std::string name(std::string_view variable) const;

  Event shape_;
  std::uint32_t number_ = 0;
  symbolic::Extents extents_;
};

// A move that a screen offers, with the events to begin its search from.
struct Opening {
  Move move;
  std::vector<Event> first_tries;
};

// What to offer on a screen.
struct Offer {
  Moves moves;
  bool plain_widgets = true;  // taps begin anywhere, and not only in views that handle touches
};

std::vector<Opening> openings_on(const Screen& screen, const ScreenState& state,
                                 std::uint32_t number, const Offer& offer);

}  // namespace capuchin
