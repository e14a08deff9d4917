#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "base/text.h"
#include "internet/invention/composer.h"
#include "internet/invention/values.h"

namespace capuchin {
namespace {

constexpr std::string_view feed_names =
    "rss|channel|item|feed|entry|title|link|description|pubDate|guid|id|summary|updated|enclosure";

class XmlComposer {
 public:
  XmlComposer(const AnswerModel& model, const EndpointModel& of)
      : model_(model), of_(of), root_(model.at(of.root)) {
    result_.shapes = {of.root};
    // A reader may compare names only inside an item, so the probe stays.
    if (of.has_xml_probe) probe_ = fmt::format("<{}{}/>", shape_mark, of.root);
  }

  Composition run(const Endpoint& endpoint) && {
    const bool is_atom =
        endpoint.extension == "atom" || ((has("feed") || has("entry")) && !has("item"));
    const bool is_rss = root_.fields.empty() || has("item") || has("channel") || has("rss");
    result_.body = R"(<?xml version="1.0" encoding="UTF-8"?>)" + (is_atom  ? atom()
                                                                  : is_rss ? rss()
                                                                           : records());
    return std::move(result_);
  }

 private:
  bool has(std::string_view name) const {
    return std::ranges::count(root_.fields, name, &Field::key) > 0;
  }

  // For the names that the app has asked for, apart from those that match `known`.
  std::string elements(std::int64_t item, const RE2& known) {
    static const RE2 valid(R"([A-Za-z_][\w.-]*)");
    std::string text = probe_;
    for (const Field& field : root_.fields) {
      if (RE2::FullMatch(field.key, known) || !RE2::FullMatch(field.key, valid) ||
          field.is_left_out)
        continue;
      Shape shape = model_.at(field.shape);
      shape.kind = Schema::Kind::text;
      const Json value = value_for(shape, {item, false, of_.tuning, paging_});
      const std::string plain = value.is_string() ? value.get<std::string>() : "";
      result_.texts.emplace(plain, field.shape);
      text += fmt::format("<{0}>{1}</{0}>", field.key,
                          replaced(replaced(plain, "&", "&amp;"), "<", "&lt;"));
    }
    return text;
  }

  // `pattern` takes the item's number, its date, its picture and its other elements.
  std::string items(std::string_view pattern, std::string_view date_pattern, const RE2& known) {
    constexpr std::int64_t day = 86'400;
    std::string text;
    for (std::int64_t item = 1; item <= static_cast<std::int64_t>(of_.tuning.list_length); ++item) {
      text += fmt::format(fmt::runtime(pattern), item,
                          date_text(date_pattern, start_seconds - (item * day)), picture_url(item),
                          elements(item, known));
    }
    return text;
  }

  std::string rss() {
    return fmt::format(
        R"(<rss version="2.0"><channel>{}<title>Sample feed</title><link>https://www.example.com/</link>)"
        "<description>It is made up.</description>{}</channel></rss>",
        probe_,
        items("<item><title>Sample title "
              "{0}</title><link>https://www.example.com/{0}</link><guid>{0}</guid>"
              "<description>This is item {0}.</description><pubDate>{1}</pubDate>"
              R"(<enclosure url="{2}" length="1" type="image/png"/>{3}</item>)",
              "EEE, dd MMM yyyy HH:mm:ss Z", RE2(std::string(feed_names))));
  }

  std::string atom() {
    return fmt::format(
        R"(<feed xmlns="http://www.w3.org/2005/Atom">{}<title>Sample feed</title><id>0</id>{}</feed>)",
        probe_,
        items(
            R"(<entry><title>Sample title {0}</title><link rel="alternate" href="https://www.example.com/{0}"/>)"
            "<id>{0}</id><summary>This is item {0}.</summary><updated>{1}</updated>{3}</entry>",
            "yyyy-MM-dd'T'HH:mm:ss'Z'", RE2(std::string(feed_names))));
  }

  // A reader looks first for the name of its records.
  std::string records() {
    std::string name = root_.fields.front().key;
    RE2::GlobalReplace(&name, R"([^\w.-])", "_");
    return fmt::format(
        "<response>{}{}</response>", probe_,
        items(fmt::format(R"(<{0} id="{{0}}">{{3}}</{0}>)", name), "", RE2(RE2::QuoteMeta(name))));
  }

  const AnswerModel& model_;
  const EndpointModel& of_;
  const Shape& root_;
  Paging paging_{.size = 1};
  std::string probe_;
  Composition result_;
};

}  // namespace

Composition compose_xml(const AnswerModel& model, const EndpointModel& of,
                        const Endpoint& endpoint) {
  return XmlComposer(model, of).run(endpoint);
}

}  // namespace capuchin
