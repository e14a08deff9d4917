#include "internet/invention/inventor.h"

#include <absl/strings/str_split.h>
#include <re2/re2.h>

#include <algorithm>
#include <ranges>

#include "internet/invention/values.h"

namespace capuchin {
namespace {

using Format = EndpointModel::Format;
using Operation = ApiDescription::Operation;

// The number of the template's segments that are no variables, if the path ends like it.
std::optional<int> likeness(const std::string& pattern, std::string_view path) {
  const std::vector<std::string> wanted = absl::StrSplit(pattern, '/', absl::SkipEmpty());
  const std::vector<std::string> given = absl::StrSplit(std::string(path), '/', absl::SkipEmpty());
  if (wanted.size() > given.size() || wanted.empty() != given.empty()) return std::nullopt;
  int literal = 0;
  for (std::size_t back = 1; back <= wanted.size(); ++back) {
    const std::string& segment = wanted[wanted.size() - back];
    if (segment.find('{') != std::string::npos) continue;
    if (segment != given[given.size() - back]) return std::nullopt;
    ++literal;
  }
  return literal;
}

const Operation* operation_for(const HttpRequest& request, const ApiDescription& api) {
  const Operation* best = nullptr;
  std::optional<int> most;
  for (const Operation& operation : api.operations) {
    const auto alike = operation.method == request.method ? likeness(operation.path, request.path())
                                                          : std::nullopt;
    if (alike <= most) continue;
    most = alike;
    best = &operation;
  }
  return best;
}

std::optional<Format> format_for(const HttpRequest& request, const Endpoint& endpoint) {
  static const RE2 other_file(
      "html?|js|css|txt|csv|md|pdf|zip|gz|tar|apk|jar|bin|db|svg|ttf|otf|mp[34]|m4a|m3u8?|ogg|wav|"
      "webm|pb");
  static const RE2 xml(R"((?i)[./=](xml|rss|atom)\b)");
  const std::string accepted = request.header("accept");
  if (endpoint.is_picture) return Format::picture;
  if (RE2::FullMatch(endpoint.extension, other_file) || request.opens_grpc()) return std::nullopt;
  const bool accepts_only_xml =
      accepted.find("xml") != std::string::npos && !RE2::PartialMatch(accepted, R"(json|html|\*)");
  const bool names_xml =
      RE2::PartialMatch(request.target, xml) && request.target.find("json") == std::string::npos;
  return accepts_only_xml || names_xml ? Format::xml : Format::json;
}

}  // namespace

void Inventor::reset() {
  served_ = {};
  changes_ = {};
  unwatched_.clear();
}

EndpointModel* Inventor::model_for(const HttpRequest& request, const Endpoint& endpoint,
                                   bool may_guess) {
  constexpr std::size_t max_endpoints = 2000;
  if (const auto known = model_.endpoints.find(endpoint.key); known != model_.endpoints.end())
    return may_guess || !known->second.origin.empty() ? &known->second : nullptr;
  const Operation* operation =
      endpoint.is_picture ? nullptr : operation_for(request, sources_->api);
  const std::optional<Format> format =
      operation != nullptr ? Format::json : format_for(request, endpoint);
  if (!format || (!may_guess && operation == nullptr) || model_.endpoints.size() >= max_endpoints)
    return nullptr;
  EndpointModel& made = model_.endpoints[endpoint.key] = {model_.add_shape(""), *format};
  if (operation == nullptr) return &made;
  made.origin = operation->origin;
  made.status = operation->status;
  made.has_body = operation->status != 204;
  if (operation->body)
    model_.merge(made.root, *operation->body, AnswerModel::Source::schema, sources_->api.types);
  return &made;
}

std::optional<Invention> Inventor::answer(const HttpRequest& request, const Endpoint& endpoint,
                                          bool may_guess) {
  const EndpointModel* of = model_for(request, endpoint, may_guess);
  if (of == nullptr || of->is_shut) return std::nullopt;
  if (of->format == Format::picture)
    return Invention{
        {.headers = {{"Content-Type", "image/png"}}, .body = picture_for(request.path())}};
  Composition made = of->format == Format::xml ? compose_xml(model_, *of, endpoint)
                                               : compose(model_, *of, request, endpoint, changes_);
  note(made, endpoint);
  Reply reply = Reply::json(of->has_body ? std::move(made.body) : "", of->status);
  if (of->format == Format::xml) reply.headers = {{"Content-Type", "application/xml"}};
  const AnswerSource source = !of->origin.empty()   ? AnswerSource::schema
                              : model_.is_read(*of) ? AnswerSource::invented
                                                    : AnswerSource::unread;
  return Invention{std::move(reply), source, of->origin, std::move(made.edits)};
}

void Inventor::note(const Composition& made, const Endpoint& endpoint) {
  constexpr std::size_t max_texts = 20'000;
  if (!served_.answers.empty() && served_.answers.back().step != served_.step)
    served_.latest_shapes.clear();
  served_.latest_shapes.insert(made.shapes.begin(), made.shapes.end());
  std::erase_if(served_.answers,
                [&](const Served::Answer& each) { return each.endpoint == endpoint.key; });
  served_.answers.push_back({endpoint.key, served_.step});
  served_.ends_with_a_fault = false;
  served_.shapes.insert(made.shapes.begin(), made.shapes.end());
  served_.at_the_top.insert(made.at_the_top.begin(), made.at_the_top.end());
  for (const auto& text : made.texts) {
    if (served_.texts.size() < max_texts && served_.texts.insert(text).second)
      unwatched_.push_back(text.first);
  }
  for (const auto& [name, value] : endpoint.parameters) {
    if (served_.parameters.size() < max_texts) served_.parameters[value] = name;
  }
}

void Inventor::note_fault() {
  served_.step_of_a_fault = served_.step;
  served_.ends_with_a_fault = true;
}

void Inventor::note_host(const std::string& host) {
  static const RE2 glued(R"(\.[a-z]{2,}?(https?$|\d+))");
  std::string start;
  if (!RE2::PartialMatch(host, glued, &start)) return;
  for (const auto& [text, id] : served_.texts) {
    Shape& shape = model_.at(id);
    const bool is_the_one =
        shape.meaning == Meaning::plain ? text == start : text.starts_with(start + ":");
    if (!is_the_one || shape.is_given) continue;
    shape.meaning = shape.meaning == Meaning::picture ? Meaning::picture_path : Meaning::path;
    has_changed_ = true;
  }
}

void Inventor::add_watch(Delivery& delivery) {
  delivery.watches = !served_.answers.empty();
  delivery.values = std::exchange(unwatched_, {});
}

std::string Inventor::pin_for(const std::string& host) const {
  const auto pin = model_.pins.find(host);
  return pin == model_.pins.end() ? "" : pin->second;
}

bool Inventor::learn_from(const std::vector<ParseHint>& hints) {
  const DatePatterns patterns = [this]() -> const std::vector<std::string>& {
    if (date_patterns_.empty())
      date_patterns_ =
          date_patterns_with(sources_->date_patterns ? sources_->date_patterns() : date_patterns_);
    return date_patterns_;
  };
  bool changed = std::exchange(has_changed_, false);
  changed |= learn(hints, served_, patterns, model_);
  ++served_.step;
  return changed;
}

std::optional<std::string> Inventor::key_quoted_by(const Crash& crash) const {
  for (const Thrown& thrown : crash.chain) {
    if (thrown.message.find(shape_mark) != std::string::npos && !served_.ends_with_a_fault)
      return "an answer that no parser was seen to read";
    const std::set<ShapeId> quoted = quoted_in(thrown.message, served_);
    if (!quoted.empty()) return '"' + model_.at(*quoted.begin()).key + '"';
  }
  return std::nullopt;
}

bool Inventor::is_shown_in(const std::string& text) const {
  constexpr std::size_t telling_length = 6;
  return std::ranges::any_of(served_.texts, [&](const auto& each) {
    return each.first == text ||
           (each.first.size() >= telling_length && text.find(each.first) != std::string::npos);
  });
}

}  // namespace capuchin
