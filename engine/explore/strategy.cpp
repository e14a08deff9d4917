#include "explore/strategy.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "explore/callbacks/callbacks.h"
#include "explore/concolic/concolic.h"
#include "explore/disturb/disturb.h"
#include "explore/guided/guided.h"
#include "explore/independence/independence.h"
#include "explore/links/links.h"
#include "explore/monkey/monkey.h"
#include "explore/systematic/systematic.h"

namespace capuchin {
namespace {

template <typename Kind>
std::unique_ptr<Strategy> make(Knowledge& knowledge) {
  return std::make_unique<Kind>(knowledge);
}

struct Listing {
  std::string_view name;
  double share = 0;  // of the mix
  std::unique_ptr<Strategy> (*make)(Knowledge&);
};

constexpr auto listings = std::to_array<Listing>({
    {"guided", 1, make<Guided>},
    {"links", 0.25, make<Links>},
    {"callbacks", 0.15, make<Callbacks>},
    {"concolic", 0.2, make<Concolic>},
    {"independence", 0.1, make<Independence>},
    {"disturb", 0.6, make<Disturb>},
    {"systematic", 0, make<Systematic>},
    {"monkey", 0,
     [](Knowledge&) -> std::unique_ptr<Strategy> { return std::make_unique<Monkey>(); }},
});

const Listing& listing_of(std::string_view name) {
  const auto* found = std::ranges::find(listings, name, &Listing::name);
  if (found == listings.end()) throw BadInput(fmt::format("there is no strategy named {}", name));
  return *found;
}

}  // namespace

std::vector<std::string> strategy_names() {
  std::vector<std::string> names(listings.size());
  std::ranges::transform(listings, names.begin(), &Listing::name);
  return names;
}

std::vector<std::string> default_strategy_names() {
  std::vector<std::string> names = strategy_names();
  std::erase_if(names, [](const std::string& name) { return listing_of(name).share == 0; });
  return names;
}

double share_of(std::string_view name, bool is_named) {
  // Beside others, it only serves them.
  return is_named && name != "concolic" ? 1 : listing_of(name).share;
}

std::unique_ptr<Strategy> make_strategy(std::string_view name, Knowledge& knowledge) {
  return listing_of(name).make(knowledge);
}

}  // namespace capuchin
