#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>

namespace capuchin {

// The names of the obstacles on a page of the map that are not limits of the runtime.
namespace obstacle {
constexpr std::string_view password_field = "a password field";
constexpr std::string_view web_page = "a web page that fills the screen";
constexpr std::string_view other_app = "another app: ";  // followed by its action
}  // namespace obstacle

// How often exploring met an obstacle on a page.
struct Encounters {
  std::uint64_t count = 0;
  std::uint64_t fatal = 0;  // those that ended the app's process
};

enum class WallKind : std::uint8_t {
  server,
  password,
  native_library,
  web_content,
  splash_screen,
  play_services,
  device,
  app_error,
  runtime
};

// Something that kept a run from a part of the app.
struct Wall {
  WallKind kind = WallKind::runtime;
  std::set<std::string> evidence;
  std::set<std::string> activities;  // in which it was met
  bool stuck = false;                // the run did not get past the app's first screens
};

}  // namespace capuchin
