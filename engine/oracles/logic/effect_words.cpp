#include "oracles/logic/effect_words.h"

#include <fmt/core.h>

#include "oracles/views/choices.h"

namespace capuchin {
namespace {

std::string words_for(const View& view) {
  const std::string name = view.text.empty() ? "the " + view.name : quoted_text(view.text);
  return view.row.empty() || view.row == view.text ? name : name + " of " + quoted_text(view.row);
}

std::string_view change_of_state(const View& old, const View& now) {
  if (((old.state ^ now.state) & Node::checked) != 0)
    return (now.state & Node::checked) != 0 ? "is turned on" : "is turned off";
  return (now.state & Node::enabled) != 0 ? "is enabled" : "is disabled";
}

std::string words_for(const Effect& effect) {
  if (!effect.before) return words_for(effect.view()) + " appears";
  const View& old = *effect.before;
  if (!effect.after) return words_for(old) + " goes away";
  if (effect.after->text != old.text)
    return words_for(old) + " becomes " + quoted_text(effect.after->text);
  return fmt::format("{} {}", words_for(old), change_of_state(old, *effect.after));
}

std::string sentence(const Effect& effect, std::string_view otherwise) {
  return fmt::format("Without the inserted steps {}, and with them {}", words_for(effect),
                     otherwise);
}

}  // namespace

std::string sentence_for_missing(const Effect& effect) {
  return sentence(effect, !effect.before ? "it does not"
                          : effect.after ? "it stays as it was"
                                         : "it stays");
}

std::string sentence_for_other(const Effect& effect, const View& instead) {
  return sentence(effect, "it reads " + quoted_text(instead.text));
}

std::string sentence_for_repeated(const Effect& effect) {
  return sentence(effect, "it appears more than once");
}

}  // namespace capuchin
