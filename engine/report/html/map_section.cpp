#include <algorithm>

#include "base/text.h"
#include "model/code/app_code.h"
#include "report/html/sections.h"
#include "report/plain_words.h"

namespace capuchin {
namespace {

constexpr std::size_t max_words_bytes = 70;
constexpr std::size_t max_links = 6;

std::string_view short_name(std::string_view activity) {
  constexpr std::string_view ending = "Activity";
  std::string_view name = simple_name(activity);
  if (name.size() > ending.size() && name.ends_with(ending)) name.remove_suffix(ending.size());
  return name;
}

void add_figure(HtmlPage& page, const ScreenMap& map, std::size_t index) {
  constexpr std::array<std::string_view, 4> windows{"", ", dialog", ", menu", ", overlay"};
  const MapPage& shown = map[index];
  const Thumbnail& thumbnail = shown.thumbnail;
  page.add(R"(<figure id="screen-{}" title="{}">)", index + 1, plain_words(thumbnail));
  if (thumbnail.png.empty()) {
    page.add(R"(<div class="shot blank">{}</div>)",
             thumbnail.texts.empty() ? "" : text_prefix(thumbnail.texts.front(), max_words_bytes));
  } else {
    page.add(R"(<img class="shot" alt="" src="{}">)", Png{thumbnail.png});
  }
  page.add("<figcaption><b>{}. {}{}</b>", index + 1, short_name(thumbnail.activity),
           windows.at(static_cast<std::size_t>(shown.window)));
  const std::string step = shown.prefix.events.empty() ? plain_words(shown.prefix.entry)
                                                       : plain_words(shown.prefix.events.back());
  page.add(R"(<div class="dim">{}{}</div>)", text_prefix(step, max_words_bytes),
           step.size() > max_words_bytes ? "..." : "");
  std::size_t links = 0;
  for (const std::size_t link : shown.links) {
    if (map[link].parent == index || shown.parent == link || links == max_links) continue;
    page.add(R"({0} <a href="#screen-{1}">{1}</a>)", links++ == 0 ? "Also to" : ",", link + 1);
  }
  page.add("</figcaption></figure>\n");
}

void add_children(HtmlPage& page, const ScreenMap& map, std::optional<std::size_t> parent) {
  page.add("<ul>");
  for (const bool forks : {false, true}) {
    for (std::size_t index = 0; index < map.size(); ++index) {
      const bool has_children = std::ranges::count(map, std::optional(index), &MapPage::parent) > 0;
      if (map[index].parent != parent || has_children != forks) continue;
      page.add(R"(<li class="{}">)", forks ? "fork" : "");
      add_figure(page, map, index);
      if (forks) add_children(page, map, index);
      page.add("</li>");
    }
  }
  page.add("</ul>");
}

}  // namespace

void add_map(HtmlPage& page, const ScreenMap& map) {
  page.add(
      R"(<h2 id="map">Screens</h2><p>Each stands to the right of the one that first leads to it, with the step that does.</p>)"
      R"(<div class="card map scrolls">)");
  add_children(page, map, std::nullopt);
  page.add("</div>\n");
}

}  // namespace capuchin
