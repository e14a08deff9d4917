#pragma once

#include <filesystem>
#include <string>

#include "model/code/callback_map.h"
#include "model/code/intent_map.h"

namespace capuchin {

std::string intent_map_json(const IntentMap& map);
// Throws BadInput.
IntentMap read_intent_map(const std::filesystem::path& path);

std::string callback_map_json(const CallbackMap& map);
// Throws BadInput.
CallbackMap read_callback_map(const std::filesystem::path& path);

}  // namespace capuchin
