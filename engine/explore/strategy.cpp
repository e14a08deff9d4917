#include "explore/strategy.h"

#include <fmt/core.h>

#include "explore/callbacks/callbacks.h"
#include "explore/concolic/concolic.h"
#include "explore/disturb/disturb.h"
#include "explore/guided/guided.h"
#include "explore/independence/independence.h"
#include "explore/links/links.h"
#include "explore/monkey/monkey.h"
#include "explore/systematic/systematic.h"

namespace capuchin {

std::vector<std::string> strategy_names() {
  return {"guided",       "links",   "callbacks",  "concolic",
          "independence", "disturb", "systematic", "monkey"};
}

std::vector<std::string> default_strategy_names() { return {"guided", "concolic"}; }

std::unique_ptr<Strategy> make_strategy(std::string_view name, Knowledge& knowledge) {
  if (name == "guided") return std::make_unique<Guided>(knowledge);
  if (name == "systematic") return std::make_unique<Systematic>(knowledge);
  if (name == "links") return std::make_unique<Links>(knowledge);
  if (name == "callbacks") return std::make_unique<Callbacks>(knowledge);
  if (name == "concolic") return std::make_unique<Concolic>(knowledge);
  if (name == "independence") return std::make_unique<Independence>(knowledge);
  if (name == "disturb") return std::make_unique<Disturb>(knowledge);
  if (name == "monkey") return std::make_unique<Monkey>();
  throw BadInput(fmt::format("there is no strategy named {}", name));
}

}  // namespace capuchin
