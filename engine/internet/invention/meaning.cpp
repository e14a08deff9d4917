#include "internet/invention/meaning.h"

#include <absl/strings/ascii.h>
#include <re2/re2.h>

#include <array>
#include <deque>

namespace capuchin {
namespace {

using enum Meaning;

// The first that matches a key holds. Keys in the plural name the items of a list.
// clang-format off
constexpr auto patterns = std::to_array<std::pair<Meaning, const char*>>({
    {error, "(.*_)?(err(ors?)?|exception|failure)(_?(msg|message|code|description|text|info|no))?"},
    {outcome, "((status|result|ret|res|response|return)_?)?(code|cod)|status|result|ret|state?|response|ok|(is_)?success(ful)?"},
    {page, "(cur(rent)?_)?page(_?(no|num|number|index))?"},
    {page_count, "(total|last|num|nb)_?pages?|pages|page_count"},
    {page_size, "per_page|page_size|limit"},
    {offset, "offset|skip"},
    {total, "(total|count|cnt)(_?(count|results?|items|hits|elements|records))?|(result|num)_?(count|results|found)"},
    {next, "next(_?(page|url|link|cursor|token))*|(end_)?cursor|after|has_(more|next)(_page)?|more"},
    {previous, "(has_)?prev(ious)?(_(page|url|link|cursor))*|before"},
    {last, "(is_)?(last|over|end)(_page)?"},
    {lifetime, "expires_in|ttl"},
    {restriction, "(is_)?(deleted|disabled|blocked|banned|adult|nsfw|hidden|locked|private|expired|archived|draft|prerelease)|(.*_)?(force.*|maintenance.*|required|mandatory)"},
    {expiry, ".*expir.*|exp|valid_(until|to)"},
    {token_type, "token_type"},
    {token, "(.*_)?(token|jwt)|access|refresh"},
    {uuid, ".*(uuid|guid)s?"},
    {id, "(.*_)?(ids?|uid|pk)"},
    {picture_path, "(poster|backdrop|profile|logo|still|file|image)_path"},
    {picture, "(.*_)?(image|img|photo|pic(ture)?|avatar|thumb(nail)?|poster|cover|logo|banner|artwork|sprite|png|jpg)s?(_?(url|uri|link|src|small|medium|large))?|icon_ur[li]|small|medium|large|regular|full|raw|original"},
    {url, "(.*_)?(ur[li]|link|href|website|homepage|src)s?"},
    {email, "(.*_)?e?_?mail(_address)?"},
    {phone, "(.*_)?(phone|mobile|tel)(_?(number|no))?"},
    {colour, "(.*_)?(colou?r|hex)s?"},
    {version, "(.*_)?version(_(name|code))?|tag_name"},
    {country, "country(_code)?|iso_3166.*|cca2"},
    {currency, "currency(_code)?"},
    {language, "(original_)?lang(uage)?(_code)?|locale|iso_639.*"},
    {time_zone, "time_?zone|tz(_id)?|.*utc_offset.*|timezone_offset"},
    {latitude, "(.*_)?lat(itude)?"},
    {longitude, "(.*_)?(lon|lng|long|longitude)"},
    {epoch, "dt|ts|(.*_)?(timestamp|epoch|unix|millis)(_.*)?|sunrise|sunset"},
    {day, "(.*_)?(date|birthday|dob)s?|released|premiered"},
    {moment, ".*_(at|on)|(.*_)?(date_?|local)?time|created|updated|modified|published|dt_txt|last_update[d]?"},
    {year, "(.*_)?year"},
    {rating, "(.*_)?(rating|rate|stars|average|score)"},
    {sentence, "(.*_)?(desc(ription)?|overview|summary|body|content|text|message|msg|comment|bio(graphy)?|about|synopsis|plot|instructions?|joke|setup|punchline|quote|fact|advice|explanation|definition|example|question|answer|caption|copyright|note|details?|tagline|translation)s?"},
    {word, "(.*_)?(type|kind|category|genre|role|gender|status|state|code|icon|symbol|tag|login|user_?name|slug|unit|key|mode|level|main)s?|categories"},
    {name, "(.*_)?(.*name|(sub)?title|label|headline|city|town|region|author|artist|album|company|brand|address|street|location|place|source|publisher|subject|word|species|capital|destination|origin)s?"},
});
// clang-format on

}  // namespace

std::string in_snake_case(std::string_view key) {
  static const RE2 hump("([a-z0-9])([A-Z])");
  static const RE2 separator("[^A-Za-z0-9]+");
  std::string text(key);
  RE2::GlobalReplace(&text, hump, "\\1_\\2");
  RE2::GlobalReplace(&text, separator, "_");
  return absl::AsciiStrToLower(text);
}

Meaning meaning_of(std::string_view key, std::string_view format) {
  static const std::deque<RE2> compiled = [] {
    std::deque<RE2> all;
    for (const auto& [meaning, pattern] : patterns) all.emplace_back(pattern);
    return all;
  }();
  if (format == "date" || format == "date-time") return format == "date" ? day : moment;
  if (format == "uuid" || format == "email") return format == "uuid" ? uuid : email;
  if (format == "enum") return word;
  const std::string snake = in_snake_case(key);
  for (std::size_t index = 0; index < patterns.size(); ++index) {
    if (RE2::FullMatch(snake, compiled[index])) return patterns.at(index).first;
  }
  return format == "uri" ? url : plain;
}

Schema::Kind likely_kind(std::string_view key) {
  static const RE2 flag("(is|has|can)_.*|success|ok|enabled|active|adult|verified|completed");
  static const RE2 list(".*[^sui]s|(.*_)?list|children");
  static const RE2 object("data|meta|info|user|payload");
  const std::string snake = in_snake_case(key);
  const Meaning meaning = meaning_of(key);
  if (RE2::FullMatch(snake, flag)) return Schema::Kind::boolean;
  if (RE2::FullMatch(snake, object)) return Schema::Kind::unknown;
  const bool is_a_number = meaning == total || meaning == page_count || meaning == epoch;
  return RE2::FullMatch(snake, list) && !is_a_number ? Schema::Kind::list : Schema::Kind::text;
}

}  // namespace capuchin
