#pragma once

#include <optional>
#include <string_view>

#include "model/code/intent_map.h"
#include "model/finding.h"
#include "model/wall.h"

// What files call the values of enumerations. Each name_of() is empty past the last value.
namespace capuchin {

// clang-format off


constexpr std::string_view name_of(Verdict verdict) {
  switch (verdict) {
    case Verdict::confirmed: return "confirmed";
    case Verdict::likely: return "likely";
    case Verdict::unlikely: return "unlikely";
    case Verdict::pruned: return "pruned";
  }
  return {};
}

constexpr std::string_view name_of(WallKind kind) {
  switch (kind) {
    case WallKind::server: return "server";
    case WallKind::password: return "password";
    case WallKind::native_library: return "native-library";
    case WallKind::web_content: return "web-content";
    case WallKind::splash_screen: return "splash-screen";
    case WallKind::play_services: return "play-services";
    case WallKind::device: return "device";
    case WallKind::app_error: return "app-error";
    case WallKind::runtime: return "runtime";
  }
  return {};
}

constexpr std::string_view name_of(Recipient recipient) {
  switch (recipient) {
    case Recipient::activity: return "activity";
    case Recipient::service: return "service";
    case Recipient::receiver: return "receiver";
    case Recipient::provider: return "provider";
  }
  return {};
}

constexpr std::string_view name_of(IntentCandidate::Source source) {
  switch (source) {
    case IntentCandidate::Source::sender: return "sender";
    case IntentCandidate::Source::link: return "link";
    case IntentCandidate::Source::branch: return "branch";
    case IntentCandidate::Source::failure: return "failure";
  }
  return {};
}

constexpr std::string_view name_of(RequestMatcher::Part part) {
  switch (part) {
    case RequestMatcher::Part::method: return "method";
    case RequestMatcher::Part::address: return "address";
    case RequestMatcher::Part::path: return "path";
    case RequestMatcher::Part::target: return "target";
    case RequestMatcher::Part::query: return "query";
    case RequestMatcher::Part::header: return "header";
    case RequestMatcher::Part::body: return "body";
  }
  return {};
}

constexpr std::string_view name_of(RequestMatcher::Test test) {
  switch (test) {
    case RequestMatcher::Test::equals: return "equals";
    case RequestMatcher::Test::contains: return "contains";
    case RequestMatcher::Test::matches: return "matches";
    case RequestMatcher::Test::equals_json: return "equals-json";
    case RequestMatcher::Test::absent: return "absent";
  }
  return {};
}

constexpr std::string_view name_of(Fault::Kind kind) {
  switch (kind) {
    case Fault::Kind::none: return "none";
    case Fault::Kind::status: return "status";
    case Fault::Kind::unreachable: return "unreachable";
    case Fault::Kind::offline: return "offline";
    case Fault::Kind::timeout: return "timeout";
    case Fault::Kind::cut_body: return "cut-body";
    case Fault::Kind::portal: return "portal";
    case Fault::Kind::slow: return "slow";
    case Fault::Kind::overtaken: return "overtaken";
    case Fault::Kind::empty_list: return "empty-list";
    case Fault::Kind::value: return "value";
    case Fault::Kind::omission: return "omission";
  }
  return {};
}

constexpr std::string_view name_of(AnswerSource source) {
  switch (source) {
    case AnswerSource::none: return "none";
    case AnswerSource::unread: return "unread";
    case AnswerSource::invented: return "invented";
    case AnswerSource::built_in: return "built-in";
    case AnswerSource::schema: return "schema";
    case AnswerSource::given: return "given";
    case AnswerSource::real: return "real";
  }
  return {};
}

constexpr std::string_view name_of(Reliance reliance) {
  switch (reliance) {
    case Reliance::none: return "none";
    case Reliance::independent: return "independent";
    case Reliance::fault: return "fault";
    case Reliance::way: return "way";
    case Reliance::odd_answer: return "odd-answer";
    case Reliance::unclear: return "unclear";
    case Reliance::values: return "values";
  }
  return {};
}

constexpr std::string_view name_of(NetworkKind kind) {
  switch (kind) {
    case NetworkKind::none: return "none";
    case NetworkKind::wifi: return "wifi";
    case NetworkKind::mobile: return "mobile";
  }
  return {};
}

constexpr std::string_view name_of(Reach reach) {
  switch (reach) {
    case Reach::user: return "user";
    case Reach::other_app: return "other-app";
    case Reach::forced: return "forced";
  }
  return {};
}

constexpr std::string_view name_of(EntryKind kind) {
  switch (kind) {
    case EntryKind::activity: return "activity";
    case EntryKind::service: return "service";
    case EntryKind::receiver: return "receiver";
  }
  return {};
}

constexpr std::string_view name_of(WindowKind kind) {
  switch (kind) {
    case WindowKind::activity: return "activity";
    case WindowKind::dialog: return "dialog";
    case WindowKind::popup: return "popup";
    case WindowKind::overlay: return "overlay";
  }
  return {};
}

constexpr std::string_view name_of(Direction direction) {
  switch (direction) {
    case Direction::up: return "up";
    case Direction::down: return "down";
    case Direction::left: return "left";
    case Direction::right: return "right";
  }
  return {};
}
// clang-format on

template <typename Enumeration>
std::optional<Enumeration> value_named(std::string_view name) {
  for (int number = 0;; ++number) {
    const auto value = static_cast<Enumeration>(number);
    if (name_of(value).empty()) return std::nullopt;
    if (name_of(value) == name) return value;
  }
}

}  // namespace capuchin
