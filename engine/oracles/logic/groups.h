#pragma once

#include <cstdint>
#include <optional>

#include "oracles/views/screen_trace.h"

namespace capuchin {

// Where a view lies: in which child of which group, such as a list or a row of buttons.
struct Member {
  Fingerprint group = 0;
  Fingerprint type = 0;
  Fingerprint identity = 0;  // by its type and its text, so that it is found on later screens
};

std::optional<Member> member_of(const Screen& screen, NodeRef node);

// Whether the event may be given before the seed's event `position`: it is the Menu key, or its
// view is independent of those that are active there. Those are the last that the seed has used in
// each group, and the one that it is about to use.
bool may_begin_insertion(const Event& event, const ScreenTrace& seed, std::size_t position);

}  // namespace capuchin
