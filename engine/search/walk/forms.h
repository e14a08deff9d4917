#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "base/random.h"
#include "screen/screen_state.h"

namespace capuchin {

// Whether a label or an id, such as "btnSave" or "btn_save", holds one of the small-letter words.
bool has_word(std::string_view name, std::span<const std::string_view> words);
bool has_submitting_word(std::string_view name);

// One of the actions that look as if they hand in what has been typed.
std::optional<std::size_t> submitting_action(const ScreenState& state, const Screen& screen,
                                             Random& random);

}  // namespace capuchin
