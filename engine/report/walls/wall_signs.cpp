#include "report/walls/wall_signs.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include "base/text.h"

namespace capuchin {
namespace {

// Libraries for analytics, crash reports, push messages and advertising call these by themselves,
// and no screen waits for them. A team may also run Sentry on a host of its own.
bool is_background_host(const std::string& limit) {
  static const RE2 hosts(
      R"([ .](firebase(installations|logging(-pa)?|remoteconfig|inappmessaging)\.googleapis|)"
      R"(crashlytics(reports-pa\.googleapis)?|app-measurement|google-analytics|doubleclick|)"
      R"(googlesyndication|googleadservices|fundingchoicesmessages\.google|graph\.facebook|)"
      R"(sentry|bugsnag|appcenter|amplitude|mixpanel|segment|adjust|appsflyer|branch|onesignal|)"
      R"(applovin|unity3d)\.(com|net|io|ms)($|[/:])| sentry\.)");
  return RE2::PartialMatch(limit, hosts);
}

// It offers little but the way to a switch in Android's settings, and not one that grants access.
bool asks_for_a_setting(const MapPage& page, std::string_view what) {
  constexpr std::size_t few_texts = 6;
  static const RE2 special_access(
      "MANAGE_OVERLAY_PERMISSION|MANAGE_WRITE_SETTINGS|ALL_FILES_ACCESS|REQUEST_MANAGE_MEDIA|"
      "USAGE_ACCESS|UNKNOWN_APP_SOURCES|SCHEDULE_EXACT_ALARM|IGNORE_BATTERY|"
      "NOTIFICATION_POLICY_ACCESS|NOTIFICATION_LISTENER|ACCESSIBILITY_SETTINGS");
  return what.starts_with(std::string(obstacle::other_app) + "android.settings.") &&
         !RE2::PartialMatch(what, special_access) && page.takes_input &&
         page.families.size() <= 2 && page.thumbnail.texts.size() <= few_texts;
}

std::optional<WallSign> sign_of(const MapPage& page, const std::string& what, Encounters met) {
  if (what == obstacle::password_field) return WallSign{WallKind::password, what};
  if (what == obstacle::web_page) return WallSign{WallKind::web_content, what};
  if (asks_for_a_setting(page, what)) return WallSign{WallKind::device, what};
  const WallKind kind = wall_kind_of(what);
  const std::string evidence = replaced(replaced(what, limit_text(LimitKind::network_off), ""),
                                        limit_text(LimitKind::native_library), "");
  if (met.fatal > 0) return WallSign{kind, evidence};
  // An app that catches these mostly gives up what it was doing.
  const bool stops_something = kind == WallKind::native_library || kind == WallKind::device ||
                               (kind == WallKind::server && !is_background_host(what));
  if (!stops_something) return std::nullopt;
  return WallSign{kind, evidence, 2 * met.count >= page.visits};
}

std::optional<WallSign> sign_in_words(const std::string& text) {
  static const RE2 sign_in(
      R"((?i)^((sign|log) ?in with \w+|continue with (google|facebook|apple))$)");
  static const RE2 exception(R"(\bjava\.(lang|io|net)\.[A-Z]|\b[A-Z]\w+Exception:)");
  constexpr std::size_t max_bytes = 60;
  const std::string quoted = fmt::format("\"{}\"", text_prefix(text, max_bytes));
  if (RE2::PartialMatch(text, sign_in)) return WallSign{WallKind::password, quoted};
  if (RE2::PartialMatch(text, exception)) return WallSign{WallKind::app_error, quoted};
  return std::nullopt;
}

}  // namespace

std::vector<WallSign> signs_on(const MapPage& page) {
  std::vector<WallSign> signs;
  for (const auto& [what, met] : page.obstacles) {
    if (std::optional<WallSign> sign = sign_of(page, what, met)) signs.push_back(std::move(*sign));
  }
  for (const std::string& text : page.thumbnail.texts) {
    if (std::optional<WallSign> sign = sign_in_words(text)) signs.push_back(std::move(*sign));
  }
  return signs;
}

}  // namespace capuchin
