#include "config/phone.h"

#include <re2/re2.h>

#include <algorithm>

namespace capuchin {

bool set_size(const std::string& text, DeviceSettings& phone) {
  constexpr int pixels_per_dp = 2;
  constexpr int least_dp = 240;
  constexpr int most_dp = 2048;
  int first = 0;
  int second = 0;
  if (!RE2::FullMatch(text, "([0-9]+)x([0-9]+)", &first, &second)) return false;
  const auto [narrow, tall] = std::minmax(first, second);
  if (narrow < least_dp || tall > most_dp) return false;
  phone.width = pixels_per_dp * narrow;
  phone.height = pixels_per_dp * tall;
  return true;
}

bool set_api_level(const std::string& text, DeviceSettings& phone) {
  int level = 0;
  if (!RE2::FullMatch(text, "(?i)api[ -]?([0-9]+)", &level) || !is_embedded_api_level(level))
    return false;
  phone.api_level = level;
  return true;
}

bool set_locale(const std::string& text, DeviceSettings& phone) {
  if (text.starts_with("api-") || !RE2::FullMatch(text, "[a-z]{2,3}(-[A-Za-z0-9]{2,8}){0,3}"))
    return false;
  phone.locale = text;
  return true;
}

}  // namespace capuchin
