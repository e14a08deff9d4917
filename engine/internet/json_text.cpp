#include "internet/json_text.h"

namespace capuchin {

Json json_in(const std::string& text) {
  constexpr int max_depth = 64;
  const auto keeps = [](int depth, auto /*event*/, auto& /*value*/) { return depth <= max_depth; };
  return Json::parse(text, keeps, /*allow_exceptions=*/false);
}

std::string text_of(const Json& json) {
  return json.dump(-1, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
}

std::string text_at(const Json& object, const std::string& key) {
  const auto found = object.find(key);
  return found != object.end() && found->is_string() ? found->get<std::string>() : "";
}

}  // namespace capuchin
