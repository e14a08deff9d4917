#include "strategies/independence/effect_signature.h"

#include <algorithm>

#include "strategies/independence/transitions.h"

namespace capuchin {

std::optional<EffectSignature> effect_signature_of(std::span<const Event> steps,
                                                   std::span<const Effect> effects) {
  const std::optional<Selector>& first = steps.front().target;
  if ((first && first->window != WindowKind::activity) || steps.back().kind == EventKind::scroll ||
      steps.back().kind == EventKind::swipe)
    return std::nullopt;
  const auto is_androids = [&](const Effect& effect) {
    const View& view = effect.view();
    const bool is_ticked = effect.before && effect.after &&
                           (effect.before->state ^ effect.after->state) == Node::checked;
    const bool is_spun = first && first->class_name.ends_with("Spinner") &&
                         first->bounds.contains(view.bounds.at_percent(50, 50));
    return is_spun || (steps.size() == 1 && (is_ticked || view.is_editable));
  };
  const auto telling = std::ranges::find_if_not(effects, is_androids);
  if (telling == effects.end()) return std::nullopt;
  // The way back is the same for whatever was done on another page.
  const auto deed = std::ranges::find_if(steps.rbegin(), steps.rend(),
                                         [](const Event& step) { return step.target.has_value(); });
  const Fingerprint subject =
      fingerprint(telling->view().role, telling->before.has_value(), telling->after.has_value());
  const Fingerprint kind = mixed(subject, move_of(deed == steps.rend() ? steps.back() : *deed));
  return EffectSignature{subject, kind,
                         fingerprint(kind, telling->before.value_or(View()).text,
                                     telling->after.value_or(View()).text)};
}

}  // namespace capuchin
