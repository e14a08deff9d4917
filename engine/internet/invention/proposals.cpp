#include "internet/invention/proposals.h"

#include <re2/re2.h>

#include <algorithm>
#include <ranges>

#include "internet/invention/values.h"

namespace capuchin {
namespace {

using Kind = Schema::Kind;

constexpr std::size_t max_narrower = 8;

void add_outcomes(ShapeId id, AnswerModel& model, std::vector<Proposal>& all) {
  const Shape& shape = model.at(id);
  if (shape.meaning != Meaning::outcome || shape.kind == Kind::boolean || shape.is_given) return;
  std::vector<std::string> values = shape.choices;
  // No probe sees a comparison of numbers with a constant.
  if (values.empty()) values = {"0", "1"};
  for (const std::string& value : values) {
    if (value != shape.outcome && model.tried.insert(fingerprint("outcome", id, value)).second)
      all.push_back({[id, value](AnswerModel& changed) { changed.at(id).outcome = value; }});
  }
}

// Some servers tell of a failure by the mere presence of such a key.
void add_omissions(ShapeId root, AnswerModel& model, std::vector<Proposal>& all) {
  static const RE2 notice("(?i)message|msg|note|information|detail|reason|code|status_code");
  const std::vector<Field>& fields = model.at(root).fields;
  for (std::size_t index = 0; index < fields.size() && !model.at(root).is_given; ++index) {
    if (fields[index].may_lack && RE2::FullMatch(fields[index].key, notice) &&
        model.tried.insert(fingerprint("omission", root, index)).second)
      all.push_back({[root, index](AnswerModel& changed) {
        changed.at(root).fields.at(index).is_left_out = true;
      }});
  }
}

Fingerprint place_of(const Crash& crash) {
  constexpr std::size_t telling_frames = 6;
  const Thrown& cause = crash.chain.back();
  Fingerprint place = fingerprint(cause.class_name);
  for (std::size_t at = 0; at < std::min(cause.frames.size(), telling_frames); ++at)
    place = fingerprint(place, cause.frames[at].class_name, cause.frames[at].method,
                        cause.frames[at].line);
  return place;
}

std::vector<std::function<void(Tuning&)>> variations_for(const Thrown& cause) {
  const auto is = [&](const char* words) { return RE2::PartialMatch(cause.class_name, words); };
  const auto texts = [](Meaning meaning) {
    return [meaning](Tuning& tuning) { tuning.plain_texts = meaning; };
  };
  std::vector<std::function<void(Tuning&)>> all{
      [](Tuning& tuning) { tuning.small_numbers = true; }};
  if (is("IndexOutOfBounds|NoSuchElement|NullPointer|IllegalArgument")) {
    all.emplace_back(
        [](Tuning& tuning) { tuning.list_length = std::max<std::size_t>(tuning.list_length, 48); });
    all.emplace_back(texts(cause.message.ends_with("color") ? Meaning::colour : Meaning::moment));
  }
  if (is("IndexOutOfBounds"))
    all.insert(all.end(), {texts(Meaning::sentence), texts(Meaning::url)});
  if (is("IllegalArgument|IllegalState|SQLite"))
    all.emplace_back([](Tuning& tuning) { tuning.distinct_ids = true; });
  all.emplace_back([](Tuning& tuning) { tuning.flipped_flags = !tuning.flipped_flags; });
  return all;
}

Proposal changing(const std::vector<std::string>& keys,
                  const std::function<void(EndpointModel&)>& change, bool needs_progress) {
  Proposal whole{[keys, change](AnswerModel& model) {
                   for (const std::string& key : keys) change(model.endpoints.at(key));
                 },
                 needs_progress};
  for (std::size_t at = 0; keys.size() > 1 && at < std::min(keys.size(), max_narrower); ++at)
    whole.narrower.push_back(changing({keys[at]}, change, needs_progress));
  return whole;
}

}  // namespace

std::vector<Proposal> take_proposals(const Served& served, AnswerModel& model) {
  static const RE2 of_pictures(
      R"((?i)^GET \S*(image|img|photo|thumb|avatar|icon|poster|picture|cover))");
  std::vector<Proposal> all;
  for (const ShapeId id : served.at_the_top) add_outcomes(id, model, all);
  for (const Served::Answer& answer : served.answers) {
    const std::string& key = answer.endpoint;
    const ShapeId root = model.endpoints.at(key).root;
    add_omissions(root, model, all);
    // If no parser has read it, a link of ours is taken to be that of a picture too.
    if ((key.find(sample_folder) != std::string::npos || RE2::PartialMatch(key, of_pictures)) &&
        model.at(root).kind == Kind::unknown &&
        model.tried.insert(fingerprint("picture", key)).second)
      all.push_back({[key](AnswerModel& changed) {
                       changed.endpoints.at(key).format = EndpointModel::Format::picture;
                     },
                     false});
  }
  return all;
}

std::vector<Proposal> take_repairs(const Crash& crash, bool is_at_the_start, const Served& served,
                                   AnswerModel& model) {
  if (served.answers.empty() || served.ends_with_a_fault || crash.is_hang || !crash.limit.empty() ||
      !model.tried.insert(mixed(place_of(crash), is_at_the_start)).second)
    return {};
  std::vector<std::string> read;
  std::vector<std::string> unread;
  for (const Served::Answer& answer : std::views::reverse(served.answers)) {
    const bool is_read = model.is_read(model.endpoints.at(answer.endpoint));
    if (is_read || served.is_recent(answer.step) || is_at_the_start)
      (is_read ? read : unread).push_back(answer.endpoint);
  }
  std::vector<Proposal> all;
  for (const auto& vary : variations_for(crash.chain.back())) {
    if (!read.empty())
      all.push_back(
          changing(read, [vary](EndpointModel& endpoint) { vary(endpoint.tuning); }, true));
  }
  // An app that wants another kind of answer, or cannot start, gets further with none.
  if (is_at_the_start) unread.insert(unread.end(), read.begin(), read.end());
  if (!unread.empty())
    all.push_back(
        changing(unread, [](EndpointModel& endpoint) { endpoint.is_shut = true; }, false));
  return all;
}

}  // namespace capuchin
