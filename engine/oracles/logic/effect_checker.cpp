#include "oracles/logic/effect_checker.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "base/text.h"
#include "oracles/logic/effect_words.h"
#include "oracles/logic/groups.h"
#include "oracles/views/choices.h"
#include "screen/selector.h"

namespace capuchin {
namespace {

std::ptrdiff_t count_of(const View& view, const Layout& layout) {
  return std::ranges::count_if(layout.views, [&](const View& each) { return each.is(view); });
}

std::ptrdiff_t count_of_role(const View& view, const Layout& layout) {
  return std::ranges::count(layout.views, view.role, &View::role);
}

bool may_hide(const View& view, const Layout& layout) {
  return std::ranges::any_of(layout.views, [&](const View& each) {
    return each.scrolls && (each.role == view.role || count_of_role(view, layout) == 0);
  });
}

std::set<std::string> texts_of(const Layout& layout) {
  std::set<std::string> texts;
  for (const View& view : layout.views) {
    if (!view.text.empty()) texts.insert(view.text);
  }
  return texts;
}

// Those outside of lists.
std::vector<std::string> numbers_of(const Layout& layout) {
  std::vector<std::string> numbers;
  for (const View& view : layout.views) {
    if (view.row.empty() && has_digit(view.text)) numbers.push_back(view.text);
  }
  return numbers;
}

bool has_same_choices(const Screen& first, const Screen& second) {
  const std::map<Fingerprint, Choice> others = choices_on(second);
  return std::ranges::all_of(choices_on(first), [&](const auto& each) {
    const auto other = others.find(each.first);
    return other == others.end() || other->second.value == each.second.value;
  });
}

// Each step has opened something new, or was Back. `layouts` begin with the one before the first.
bool only_looks(std::span<const Event> steps, std::span<const Layout> layouts) {
  std::vector<const Layout*> open{&layouts.front()};
  for (std::size_t step = 0; step < steps.size(); ++step) {
    const Layout& next = layouts[step + 1];
    const auto earlier =
        std::ranges::find_if(open, [&](const Layout* each) { return is_similar(*each, next); });
    if (earlier != open.end() && steps[step].key != keycode::back) return false;
    open.erase(earlier, open.end());
    open.push_back(&next);
  }
  return true;
}

}  // namespace

// The check of one mutant. The paper's containment also reports a value that merely comes out
// otherwise, as a sum does. Here that takes an insertion that should have changed nothing at all.
class EffectChecker::Case {
 public:
  Case(const EffectChecker& oracle, const ScreenTrace& mutant, InsertedRange insertion)
      : oracle_(oracle), seed_(oracle.seed_), mutant_(mutant), insertion_(insertion) {
    for (const Screen& screen : mutant.screens)
      layouts_.push_back(layout_of(screen, oracle.volatile_views_));
  }

  std::optional<Mismatch> check() const {
    if (has_left_the_pivot() || has_chosen_elsewhere() || has_changed_its_dialog())
      return std::nullopt;
    const std::size_t end = comparable_until();
    for (const Span& span : oracle_.spans_) {
      if (span.to <= insertion_.position || span.to > end) continue;
      for (const Effect& effect : span.effects) {
        if (is_missing(effect, span) && !is_explained(effect, span))
          return violation(effect, span, sentence_for_missing(effect), effect.before);
      }
      if (std::optional<Mismatch> other = deviation_in(span)) return other;
    }
    return std::nullopt;
  }

 private:
  // The place of one of the seed's steps among the mutant's, or of the screen that it is taken on.
  std::size_t shifted(std::size_t step) const {
    return step < insertion_.position ? step : step + insertion_.count;
  }

  // Whoever goes back to where the page was opened from may then open its like for another item.
  bool has_left_the_pivot() const {
    const Layout& pivot = layouts_[insertion_.position];
    std::size_t entry = 0;
    while (!is_similar(layouts_[entry], pivot)) ++entry;
    if (entry == 0) return false;
    return std::ranges::any_of(
        std::span(layouts_).subspan(insertion_.position, insertion_.count + 1),
        [&](const Layout& each) { return is_similar(each, layouts_[entry - 1]); });
  }

  // A setting is there to change what later steps do.
  bool has_chosen_elsewhere() const {
    const Layout& pivot = layouts_[insertion_.position];
    for (std::size_t step = insertion_.position; step < shifted(insertion_.position); ++step) {
      if (!is_similar(layouts_[step], pivot) &&
          is_a_choice(mutant_.events[step], mutant_.screens[step]))
        return true;
    }
    return false;
  }

  // All that is in a dialog serves one answer.
  bool has_changed_its_dialog() const {
    const Screen& pivot = mutant_.screens[insertion_.position];
    const std::optional<std::size_t> front = front_window(pivot);
    return front && pivot.windows[*front].kind == WindowKind::dialog &&
           !std::ranges::equal(layouts_[insertion_.position].views,
                               layouts_[shifted(insertion_.position)].views, &View::is);
  }

  // Even if it has put back those that show.
  bool has_changed_a_number() const {
    const Layout& pivot = layouts_[insertion_.position];
    return std::ranges::any_of(
        std::span(layouts_).subspan(insertion_.position, insertion_.count + 1),
        [&](const Layout& each) {
          return is_similar(each, pivot) && numbers_of(each) != numbers_of(pivot);
        });
  }

  // Steps that meet other inputs, or that the app answers with a message, may rightly do otherwise.
  // So may Back, if there is something else to close.
  std::size_t comparable_until() const {
    std::size_t step = insertion_.position;
    for (; step < seed_.events.size() && shifted(step) < mutant_.events.size(); ++step) {
      const std::size_t own = shifted(step);
      const auto label = [](const Event& event) {
        return event.target ? event.target->label + event.target->row : "";
      };
      const std::vector<std::string> messages = messages_on(mutant_.screens[own + 1]);
      if (label(seed_.events[step]) != label(mutant_.events[own]) ||
          (seed_.events[step].key == keycode::back &&
           frame_of(oracle_.layouts_[step]) != frame_of(layouts_[own])) ||
          !has_same_choices(seed_.screens[step], mutant_.screens[own]) ||
          (!messages.empty() && messages != messages_on(seed_.screens[step + 1])) ||
          !is_similar(oracle_.layouts_[step + 1], layouts_[own + 1]))
        break;
    }
    return step;
  }

  bool is_missing(const Effect& effect, const Span& span) const {
    const Layout& from = layouts_[shifted(span.from)];
    const Layout& to = layouts_[shifted(span.to)];
    const Layout& expected = oracle_.layouts_[span.to];
    if (effect.after && count_of(*effect.after, to) > 0) return false;
    if (!effect.before) {
      const View& view = effect.view();
      const std::ptrdiff_t others = count_of_role(view, to);
      const bool none_came = span.from < insertion_.position || others <= count_of_role(view, from);
      const bool is_new =
          count_of_role(view, expected) > count_of_role(view, oracle_.layouts_[span.from]);
      return is_new && none_came && !may_hide(view, to) &&
             (span.from >= insertion_.position || others < count_of_role(view, expected));
    }
    const View& old = *effect.before;
    return count_of(old, expected) < count_of(old, oracle_.layouts_[span.from]) &&
           count_of(old, from) > 0 && count_of(old, to) >= count_of(old, from) &&
           (effect.after || !may_hide(old, expected));
  }

  // From the very same screen, the same steps show another text, or one text several times.
  std::optional<Mismatch> deviation_in(const Span& span) const {
    if (span.from < insertion_.position) return std::nullopt;
    const Layout& from = layouts_[shifted(span.from)];
    const Layout& to = layouts_[shifted(span.to)];
    const Layout& expected = oracle_.layouts_[span.to];
    if (!std::ranges::equal(from.views, oracle_.layouts_[span.from].views, &View::is) ||
        std::ranges::equal(to.views, expected.views, &View::is) || !has_only_looked())
      return std::nullopt;
    for (const Effect& effect : span.effects) {
      if (!effect.after || effect.after->text.empty()) continue;
      const View& view = *effect.after;
      if (count_of(view, to) > count_of(view, expected) && count_of(view, from) == 0)
        return violation(effect, span, sentence_for_repeated(effect), view);
      if (count_of(view, to) > 0) continue;
      const auto other = std::ranges::find_if(to.views, [&](const View& each) {
        return each.role == view.role && each.text != view.text && count_of(each, expected) == 0;
      });
      if (other != to.views.end())
        return violation(effect, span, sentence_for_other(effect, *other), *other);
    }
    return std::nullopt;
  }

  bool has_only_looked() const {
    return only_looks(std::span(mutant_.events).subspan(insertion_.position, insertion_.count),
                      std::span(layouts_).subspan(insertion_.position));
  }

  bool is_explained(const Effect& effect, const Span& span) const {
    const bool spans_the_insertion = span.from < insertion_.position;
    return (spans_the_insertion &&
            (is_touched(effect.view()) || is_touched(effect.before.value_or(effect.view())))) ||
           (effect.before && went_to_the_current_row(*effect.before, span)) ||
           starts_otherwise(effect, span);
  }

  // A step may switch off what is on already, or take a twin of what has gone already; and it
  // computes other numbers from other numbers.
  bool starts_otherwise(const Effect& effect, const Span& span) const {
    const std::size_t step = std::max(span.from, insertion_.position);
    const Layout& expected = oracle_.layouts_[step];
    const Layout& actual = layouts_[shifted(step)];
    const bool is_number =
        has_digit(effect.view().text) || (effect.before && has_digit(effect.before->text));
    return (effect.after && count_of(*effect.after, actual) > count_of(*effect.after, expected)) ||
           (effect.before &&
            count_of(*effect.before, actual) < count_of(*effect.before, expected)) ||
           (is_number && (numbers_of(actual) != numbers_of(expected) || has_changed_a_number()));
  }

  // Whether the inserted steps have named the view, or changed it before the user's eyes.
  bool is_touched(const View& view) const {
    const Layout& pivot = layouts_[insertion_.position];
    const auto names_it = [&](const std::string& text) {
      return !text.empty() && (text == view.text || text == view.row);
    };
    for (std::size_t step = insertion_.position; step < shifted(insertion_.position); ++step) {
      const Layout& next = layouts_[step + 1];
      if (names_it(row_used_at(step))) return true;
      if (is_similar(pivot, next) ? count_of(view, next) != count_of(view, pivot)
                                  : std::ranges::any_of(texts_of(next), names_it))
        return true;
    }
    return false;
  }

  // A step that names no row may be meant for the one that was chosen last.
  bool went_to_the_current_row(const View& view, const Span& span) const {
    if (view.row.empty()) return false;
    for (std::size_t step = std::max(span.from, insertion_.position); step < span.to; ++step) {
      if (row_used_at(shifted(step)) == view.row) return false;
    }
    return true;
  }

  std::string row_used_at(std::size_t step) const {
    const Event& event = mutant_.events[step];
    if (!event.target) return {};
    const std::vector<View>& views = layouts_[step].views;
    const auto used = std::ranges::find(views, event.target->bounds, &View::bounds);
    return used == views.end() || used->row.empty() ? event.target->label : used->row;
  }

  // `marked` is the view to point at in the mutant.
  Mismatch violation(const Effect& effect, const Span& span, std::string sentence,
                     const std::optional<View>& marked) const {
    const std::size_t length = shifted(span.to);
    const std::vector<View>& views = layouts_[length].views;
    const auto left =
        std::ranges::find_if(views, [&](const View& view) { return marked && view.is(*marked); });
    const std::string_view kind = !effect.before ? "comes" : effect.after ? "changes" : "goes";
    const ScreenDiff diff{
        fmt::format("{} {} in {}", effect.view().name, kind, seed_.screens[span.to].activity),
        effect.after ? effect.after->bounds : Rect(), left == views.end() ? Rect() : left->bounds};
    return {{.kind = FindingKind::logic,
             .chain = {{"EffectMissing", std::move(sentence)}},
             .diff = diff},
            length};
  }

  const EffectChecker& oracle_;
  const ScreenTrace& seed_;
  const ScreenTrace& mutant_;
  InsertedRange insertion_;
  std::vector<Layout> layouts_;
};

std::optional<VolatileViews> volatile_views_between(const std::vector<Screen>& first,
                                                    const std::vector<Screen>& second) {
  if (first.size() != second.size()) return std::nullopt;
  VolatileViews roles;
  for (std::size_t step = 0; step < first.size(); ++step) {
    const Layout one = layout_of(first[step]);
    const Layout other = layout_of(second[step]);
    if (one.page != other.page) return std::nullopt;
    for (const Effect& effect : effects_between(one, other)) roles.insert(effect.view().role);
  }
  return roles;
}

EffectChecker::EffectChecker(ScreenTrace seed, VolatileViews volatile_views)
    : seed_(std::move(seed)), volatile_views_(std::move(volatile_views)) {
  for (const Screen& screen : seed_.screens) layouts_.push_back(layout_of(screen, volatile_views_));
  for (std::size_t to = 1; to < layouts_.size(); ++to) {
    // What a stroke brings into view was there before.
    const EventKind last = seed_.events[to - 1].kind;
    if (last == EventKind::scroll || last == EventKind::swipe) continue;
    for (std::size_t from = to; from-- > 0;) {
      if (!is_similar(layouts_[from], layouts_[to])) continue;
      // What a mere look changes is no promise, and often happens only the first time.
      const auto steps = std::span(seed_.events).subspan(from, to - from);
      if (steps.size() > 1 && only_looks(steps, std::span(layouts_).subspan(from))) continue;
      std::vector<Effect> effects = effects_between(layouts_[from], layouts_[to]);
      // One with a text is the easiest to understand.
      std::ranges::stable_partition(effects,
                                    [](const Effect& each) { return !each.view().text.empty(); });
      if (!effects.empty()) spans_.push_back({from, to, std::move(effects)});
    }
  }
}

bool EffectChecker::is_back(std::size_t position, const Screen& screen) const {
  const Layout layout = layout_of(screen, volatile_views_);
  const std::set<std::string> before = texts_of(layouts_[position]);
  const std::set<std::string> after = texts_of(layout);
  const auto kept =
      std::ranges::count_if(before, [&](const auto& text) { return after.contains(text); });
  return is_similar(layouts_[position], layout) && 2 * kept >= std::ssize(before);
}

std::optional<Mismatch> EffectChecker::check(const ScreenTrace& mutant,
                                             InsertedRange insertion) const {
  const std::size_t end = insertion.position + insertion.count;
  if (end >= mutant.events.size() || insertion.position >= seed_.events.size()) return std::nullopt;
  // Minimizing may have left an insertion that is no longer one.
  if (!may_begin_insertion(mutant.events[insertion.position], seed_, insertion.position) ||
      !is_back(insertion.position, mutant.screens[end]))
    return std::nullopt;
  return Case(*this, mutant, insertion).check();
}

}  // namespace capuchin
