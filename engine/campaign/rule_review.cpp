#include "campaign/rule_review.h"

#include <fmt/format.h>

#include "base/text.h"
#include "model/code/app_code.h"

namespace capuchin {
namespace {

// Names what came closest to what the rule looks for, and the screen that had it.
RuleTrouble unmatched(const std::string& rule, const std::string& sought, const ScreenMap& map) {
  RuleTrouble trouble{.rule = rule, .problem = "it never matched", .never_matched = true};
  std::size_t least = SIZE_MAX;
  std::string nearest;
  for (const MapPage& page : map) {
    const auto consider = [&](std::string_view name) {
      const std::size_t distance = edit_distance(sought, name);
      if (distance >= least) return;
      least = distance;
      nearest = name;
      trouble.screen = page.thumbnail;
    };
    consider(simple_name(page.thumbnail.activity));
    for (const std::string& name : page.names) consider(name);
  }
  if (least > 0) trouble.problem += suggestion(sought, {&nearest, 1});
  return trouble;
}

}  // namespace

std::vector<RuleTrouble> rule_troubles(const RunConfig& config, const RuleLog& log,
                                       const ScreenMap& map, const Photographer& photographer) {
  const Rules& rules = config.rules;
  std::vector<RuleTrouble> troubles;
  const auto check = [&](const std::string& rule, const std::string& sought) {
    if (!log.has_matched(rule)) troubles.push_back(unmatched(rule, sought, map));
  };
  for (const Reaction& reaction : rules.reactions) {
    if (reaction.screen) check(reaction.name, reaction.screen->source());
    const std::optional<RuleLog::Failure> failure = log.failure_of(reaction.name);
    if (!failure) continue;
    const Screen& screen = failure->screen;
    troubles.push_back({reaction.name,
                        fmt::format("{} ({})", failure->problem, counted(failure->count, "time")),
                        {screen.owner == ScreenOwner::home ? "the home screen" : screen.activity,
                         texts_on(screen), photographer(*failure)}});
  }
  for (const InputRule& rule : rules.inputs) check(rule.name, rule.field.source());
  for (const KeptView& rule : rules.kept_views) check(rule.name, rule.view.source());
  for (const KeptView& rule : rules.ignored_views) check(rule.name, rule.view.source());
  for (const ScreenRule& rule : rules.kept_screens) check(rule.name, rule.screen.source());
  for (const Assertion& rule : rules.assertions) check(rule.name, rule.screen.source());
  for (const ScreenRule& rule : rules.required_screens) check(rule.name, rule.screen.source());
  if (config.earlier) add_troubles(troubles, config.earlier->report.rule_troubles, log.matched());
  return troubles;
}

Requirements requirements_of(const RunConfig& config) {
  Requirements requirements{config.min_coverage};
  for (const ScreenRule& rule : config.rules.required_screens)
    requirements.screens.push_back({rule.name, rule.screen.words()});
  return requirements;
}

}  // namespace capuchin
