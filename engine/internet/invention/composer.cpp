#include "internet/invention/composer.h"

#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "internet/invention/values.h"

namespace capuchin {
namespace {

using Kind = Schema::Kind;

constexpr std::size_t max_depth = 12;
// Past so many values, each list has one item. Past ten times as many, none.
constexpr std::size_t usual_values = 10'000;
constexpr std::int64_t first_new_item = 101;

std::optional<std::int64_t> last_number_in(const std::string& text) {
  static const RE2 number(R"((\d{1,6})\D*$)");
  std::int64_t found = 0;
  return RE2::PartialMatch(text, number, &found) ? std::optional(found) : std::nullopt;
}

std::optional<std::int64_t> number_meaning(Meaning meaning, const Parameters& parameters) {
  for (const auto& [name, value] : parameters) {
    if (meaning_of(name) == meaning && name != "appid") return last_number_in(value);
  }
  return std::nullopt;
}

// With no parameter for a page, only a link to the next one can lead further.
Paging paging_for(const EndpointModel& of, const HttpRequest& request, const Endpoint& endpoint,
                  Changes& changes) {
  constexpr std::int64_t longest_page = 30;
  const Parameters& sent = endpoint.parameters;
  Paging paging{.size = static_cast<std::int64_t>(of.tuning.list_length)};
  if (const auto size = number_meaning(Meaning::page_size, sent); size > 0 && size <= longest_page)
    paging.size = *size;
  auto page = number_meaning(Meaning::page, sent);
  if (!page) page = number_meaning(Meaning::next, sent);
  if (page == 0) changes.counting_from_zero.insert(endpoint.name);
  const auto offset = number_meaning(Meaning::offset, sent);
  paging.page = page.value_or(1 + (offset.value_or(0) / paging.size));
  const std::int64_t first = changes.counting_from_zero.contains(endpoint.name) ? 0 : 1;
  paging.offset = page ? (*page - first) * paging.size : offset.value_or(0);
  if (page || offset || request.method == "GET")
    paging.next_url =
        fmt::format("{}{}?page={}&offset={}&limit={}", request.address, request.path(),
                    paging.page + 1, paging.offset + paging.size, paging.size);
  paging.is_asked_for = page || offset;
  // An app may also begin far down a list.
  std::set<std::int64_t>& asked = changes.offsets[endpoint.name];
  paging.is_past_the_end =
      std::distance(asked.begin(), asked.lower_bound(paging.offset)) >= Paging::pages;
  asked.insert(paging.offset);
  return paging;
}

class Composer {
 public:
  Composer(const AnswerModel& model, const EndpointModel& of, const HttpRequest& request,
           const Endpoint& endpoint, Changes& changes)
      : model_(model),
        of_(of),
        endpoint_(endpoint),
        paging_(paging_for(of, request, endpoint, changes)),
        items_(changes.collections[endpoint.collection]),
        reads_(request.method == "GET") {
    std::optional<std::int64_t> named = number_meaning(Meaning::id, endpoint.parameters);
    if (!endpoint.variables.empty()) named = last_number_in(endpoint.variables.back());
    item_ = named.value_or(1);
    for (const auto& [name, value] : endpoint.parameters) sent_[in_snake_case(name)] = value;
    // To send no more than an id is to ask for that item.
    const bool only_asks = named && sent_.size() == 1;
    if (request.method == "POST" && endpoint.variables.empty() && !request.body.empty() &&
        !only_asks) {
      item_ = first_new_item + static_cast<std::int64_t>(items_.size());
      items_[item_] = {sent_, true};
    } else if (request.method == "PUT" || request.method == "PATCH") {
      for (const auto& [key, value] : sent_) items_[item_].values[key] = value;
    } else if (request.method == "DELETE") {
      items_[item_].is_deleted = true;
    }
  }

  Composition run() && {
    result_.body = text_of(value_at(of_.root, {.item = item_}));
    constexpr std::size_t max_guesses = 3;
    edits_.back().resize(std::min(edits_.back().size(), max_guesses));
    for (std::vector<Fault>& rank : edits_)
      std::ranges::move(rank, std::back_inserter(result_.edits));
    return std::move(result_);
  }

 private:
  enum class Rank : std::uint8_t { provided_for, other_value, guess };

  struct Position {
    std::int64_t item = 1;
    std::string pointer;
    std::size_t depth = 0;
    int lists = 0;  // that hold it

    Position inner(const std::string& key) const {
      return {item, pointer + "/" + replaced(replaced(key, "~", "~0"), "/", "~1"), depth + 1,
              lists};
    }
  };

  Json value_at(ShapeId id, const Position& at) {
    const Shape& shape = model_.at(id);
    const bool is_first = result_.shapes.insert(id).second;
    ++values_;
    if (is_first) offer_bounds(shape, at);
    if (is_scalar(shape.kind)) return scalar(id, at, is_first);
    enclosing_.push_back(id);
    Json value = shape.kind == Kind::list  ? list(shape, at)
                 : shape.kind == Kind::map ? map(shape, at)
                                           : object(id, at, is_first);
    enclosing_.pop_back();
    return value;
  }

  // A type may hold itself once.
  bool must_end(ShapeId id, const Position& at) const {
    return at.depth >= max_depth || values_ > 10 * usual_values ||
           std::ranges::count(enclosing_, id) > 1;
  }

  Json object(ShapeId id, const Position& at, bool is_first) {
    const Shape& shape = model_.at(id);
    Json members = Json::object();
    const std::string probe = fmt::format("{}{}", shape_mark, id);
    if (at.depth < max_depth && !shape.is_listed && !shape.is_given &&
        (!shape.is_bound || shape.is_searched))
      members = {{probe, probe}, {shape_mark, probe}};
    for (const Field& field : shape.fields) {
      if (field.is_left_out) continue;
      const bool ends = !is_scalar(model_.at(field.shape).kind) &&
                        model_.at(field.shape).kind != Kind::list && must_end(field.shape, at);
      const auto sent = sent_.find(field.parameter);
      const std::string& key = sent == sent_.end() ? field.key : sent->second;
      const bool tells_of_an_error = field.nullable && meaning_of(key) == Meaning::error;
      if (ends && !field.nullable) continue;
      if (is_first && !ends) offer_absence(shape, field, at.inner(key).pointer);
      members[key] = ends || tells_of_an_error ? Json() : value_at(field.shape, at.inner(key));
      // A link to no page is null, unless the model rules that out.
      if (members[key].is_null() && !field.nullable && field.is_required)
        members[key] = model_.at(field.shape).kind == Kind::text ? Json("") : Json(0);
    }
    return members;
  }

  std::int64_t length_of(const Shape& shape, const Position& at) const {
    auto length =
        static_cast<std::int64_t>(at.lists > 1 ? Tuning().list_length : of_.tuning.list_length);
    if (at.lists == 0) length = paging_.is_past_the_end ? 0 : paging_.size;
    if (values_ > usual_values) length = 1;
    if (shape.meaning == Meaning::error || must_end(shape.item.value(), at)) return 0;
    constexpr double longest = 200;
    return static_cast<std::int64_t>(
        std::clamp(std::max(std::min(static_cast<double>(length), shape.most.value_or(longest)),
                            shape.least.value_or(0)),
                   0.0, longest));
  }

  std::vector<std::int64_t> items_of(const Shape& shape, const Position& at) const {
    std::int64_t first = at.lists == 0 ? paging_.offset + 1 : 1;
    if (of_.tuning.distinct_ids)
      first +=
          1000 * static_cast<std::int64_t>(1 + (fingerprint(endpoint_.name, at.pointer) % 900));
    std::vector<std::int64_t> numbers;
    const bool is_the_collection = at.lists == 0 && reads_ && endpoint_.variables.empty();
    for (const auto& [number, change] : items_) {
      if (is_the_collection && paging_.offset == 0 && change.is_new) numbers.push_back(number);
    }
    for (std::int64_t count = 0; count < length_of(shape, at); ++count)
      numbers.push_back(first + count);
    std::erase_if(numbers, [&](std::int64_t number) {
      return is_the_collection && items_.contains(number) && items_.at(number).is_deleted;
    });
    return numbers;
  }

  Json list(const Shape& shape, const Position& at) {
    Json all = Json::array();
    for (const std::int64_t number : items_of(shape, at)) {
      Position inner = at.inner(std::to_string(all.size()));
      inner.item = number;
      ++inner.lists;
      all.push_back(value_at(shape.item.value(), inner));
    }
    return all;
  }

  // Its keys are those that the request names, as in ?symbols=USD,EUR, and then some of ours.
  Json map(const Shape& shape, const Position& at) {
    static const RE2 names(R"([A-Za-z][\w-]{1,15}(,[A-Za-z][\w-]{1,15})*)");
    std::vector<std::string> keys;
    for (const auto& [name, value] : endpoint_.parameters) {
      if (!RE2::FullMatch(value, names)) continue;
      for (const absl::string_view key : absl::StrSplit(value, ',')) keys.emplace_back(key);
    }
    keys.insert(keys.end(), {"USD", "EUR", "GBP"});
    Json all = Json::object();
    for (const std::string& key : keys) {
      if (must_end(shape.item.value(), at)) break;
      Position inner = at.inner(key);
      inner.item = static_cast<std::int64_t>(all.size()) + 1;
      ++inner.lists;
      all[key] = value_at(*shape.item, inner);
    }
    return all;
  }

  // What the app has sent for this field, if that is of its kind.
  std::optional<Json> echo(const Shape& shape, const Position& at) const {
    const auto changed = at.lists <= 1 ? items_.find(at.item) : items_.end();
    const auto& values =
        changed != items_.end() && (reads_ || at.lists == 0) ? changed->second.values : sent_;
    const bool is_a_filter = shape.meaning == Meaning::id && shape.key.size() > 3;
    if (values.empty() || (&values == &sent_ && at.lists > 0 && !is_a_filter) ||
        shape.meaning == Meaning::outcome || shape.is_enumeration || shape.revisions > 0)
      return std::nullopt;
    const auto found = values.find(in_snake_case(shape.key));
    // A new item gets its id from the server.
    if (found == values.end() || (shape.meaning == Meaning::id && !is_a_filter))
      return std::nullopt;
    if (shape.kind == Kind::text) return Json(found->second);
    Json value = json_in(found->second);
    const bool suits = shape.kind == Kind::boolean   ? value.is_boolean()
                       : shape.kind == Kind::integer ? value.is_number_integer()
                                                     : value.is_number();
    return suits ? std::optional(std::move(value)) : std::nullopt;
  }

  Json scalar(ShapeId id, const Position& at, bool is_first) {
    const Shape& shape = model_.at(id);
    const bool is_at_the_top = at.lists == 0 && at.depth <= 2;
    if (is_at_the_top) result_.at_the_top.insert(id);
    if (std::optional<Json> sent = echo(shape, at)) return std::move(*sent);
    Json value = value_for(shape, {at.item, is_at_the_top, of_.tuning, paging_});
    if (value.is_string() && shape.meaning != Meaning::id) result_.texts.emplace(value, id);
    if (!is_first) return value;
    if (value.is_boolean() && at.lists == 0) offer(Rank::other_value, shape, at.pointer, !value);
    for (const std::string& other : shape.others)
      offer(Rank::other_value, shape, at.pointer, other);
    return value;
  }

  void offer(Rank rank, const Shape& shape, const std::string& pointer, const Json& value) {
    edits_.at(static_cast<std::size_t>(rank))
        .push_back({Fault::Kind::value, 0, pointer, text_of(value),
                    shape.is_given && rank == Rank::provided_for});
  }

  void offer_absence(const Shape& owner, const Field& field, const std::string& pointer) {
    if (field.nullable || !owner.is_given)
      offer(field.nullable ? Rank::provided_for : Rank::guess, owner, pointer, nullptr);
    if (field.may_lack)
      edits_.front().push_back(
          {.kind = Fault::Kind::omission, .field = pointer, .in_schema = owner.is_given});
  }

  void offer_bounds(const Shape& shape, const Position& at) {
    constexpr double longest_text = 10'000;
    for (const std::optional<double>& bound : {shape.least, shape.most}) {
      if (!bound || std::abs(*bound) > 1e15) continue;
      if (shape.kind == Kind::integer)
        offer(Rank::provided_for, shape, at.pointer, static_cast<std::int64_t>(*bound));
      if (shape.kind == Kind::number) offer(Rank::provided_for, shape, at.pointer, *bound);
      if (shape.kind == Kind::text && *bound <= longest_text &&
          shape.meaning >= Meaning::sentence && !shape.is_enumeration)
        offer(Rank::provided_for, shape, at.pointer,
              std::string(static_cast<std::size_t>(*bound), 'x'));
    }
    if (shape.is_given && shape.kind == Kind::list && shape.least.value_or(0) == 0)
      offer(Rank::provided_for, shape, at.pointer, Json::array());
  }

  const AnswerModel& model_;
  const EndpointModel& of_;
  const Endpoint& endpoint_;
  Paging paging_;
  std::map<std::int64_t, Changes::Item>& items_;
  bool reads_;
  std::int64_t item_ = 1;
  std::map<std::string, std::string> sent_;
  std::vector<ShapeId> enclosing_;
  std::size_t values_ = 0;
  std::array<std::vector<Fault>, 3> edits_;  // by their rank
  Composition result_;
};

}  // namespace

std::string without_marks(std::string body) {
  static const RE2 marks(fmt::format(R"re("{0}\d*":"{0}\d+",?|<{0}\d+/>)re", shape_mark));
  RE2::GlobalReplace(&body, marks, "");
  return body;
}

Composition compose(const AnswerModel& model, const EndpointModel& of, const HttpRequest& request,
                    const Endpoint& endpoint, Changes& changes) {
  return Composer(model, of, request, endpoint, changes).run();
}

}  // namespace capuchin
