#include "strategies/links/intent_mutations.h"

#include <algorithm>
#include <array>

namespace capuchin {
namespace {

// Without it, an activity that is already open would only come to the front.
constexpr int clear_task_flag = 0x8000;
constexpr std::size_t spoilt_candidates = 4;

bool is_empty(const Intent& intent) {
  return intent.action.empty() && intent.data.empty() && intent.type.empty() &&
         intent.extras.empty() && intent.categories.empty();
}

// Most of them only the system may send, and it adds extras.
bool is_systems_broadcast(const Intent& intent) {
  return intent.recipient == Recipient::receiver &&
         (intent.action.starts_with("android.") || intent.action.starts_with("com.android."));
}

void add_spoilt_extras(const Intent& good, std::vector<Intent>& bad) {
  for (std::size_t index = 0; index < good.extras.size(); ++index) {
    const Extra& extra = good.extras[index];
    std::erase(bad.emplace_back(good).extras, extra);
    std::vector<Extra> others{extra.type == "String" ? Extra{extra.key, "int", "1"}
                                                     : Extra{extra.key, "String", "x"}};
    if (extra.type == "String")
      others.insert(others.end(), {{extra.key, extra.type, ""}, {extra.key, extra.type, "x"}});
    if (extra.type == "int" || extra.type == "long")
      others = {{extra.key, extra.type, "-1"}, {extra.key, extra.type, "999999"}};
    for (const Extra& other : others) bad.emplace_back(good).extras[index] = other;
  }
}

std::vector<Intent> spoilt(const Intent& good) {
  std::vector<Intent> bad;
  if (good.recipient == Recipient::provider) {
    for (const char* method : {"getType", "insert", "update", "delete", "openFile"})
      bad.emplace_back(good).action = method;
    return bad;
  }
  if (!good.action.empty()) bad.emplace_back(good).action.clear();
  if (!good.type.empty()) bad.emplace_back(good).type.clear();
  if (!good.categories.empty()) bad.emplace_back(good).categories.clear();
  if (!good.data.empty()) {
    const std::string scheme = good.data.substr(0, good.data.find(':') + 1);
    const std::string host = good.data.substr(0, good.data.find('/', scheme.size() + 2));
    for (const std::string& data :
         {std::string(), std::string("x"), scheme + "x", host, host + "/x"})
      bad.emplace_back(good).data = data;
  }
  add_spoilt_extras(good, bad);
  // Only those need the mark that would pass without it, so that equal intents stay equal.
  for (Intent& intent : bad) {
    intent.verbatim = true;
    intent.malformed = false;
    intent.malformed = intent.is_well_formed();
  }
  return bad;
}

}  // namespace

Intent addressed(Intent intent, const EntryPoint& entry_point) {
  intent.component = entry_point.component;
  intent.recipient = entry_point.recipient;
  intent.verbatim = true;
  intent.forced = !entry_point.open || is_systems_broadcast(intent);
  return intent;
}

std::vector<Intent> mutations_for(const IntentMap& map) {
  std::array<std::vector<Intent>, 3> rounds;
  for (const EntryPoint& entry_point : map.entry_points) {
    const auto add = [&](std::size_t round, const Intent& given) {
      Intent intent = addressed(given, entry_point);
      if (entry_point.open && entry_point.recipient == Recipient::activity)
        intent.flags |= clear_task_flag;
      const auto has_it = [&](const std::vector<Intent>& each) {
        return std::ranges::count(each, intent) > 0;
      };
      const bool is_wanted =
          !intent.forced || (entry_point.recipient == Recipient::activity && !is_empty(intent));
      if (is_wanted && std::ranges::none_of(rounds, has_it))
        rounds.at(round).push_back(std::move(intent));
    };
    if (entry_point.recipient != Recipient::provider) add(0, {});
    std::size_t used = 0;
    for (const IntentCandidate& candidate : entry_point.candidates) {
      if (entry_point.open || candidate.source != IntentCandidate::Source::failure)
        add(entry_point.open ? 1 : 2, candidate.intent);
      if (!entry_point.open || is_empty(candidate.intent) || used++ >= spoilt_candidates) continue;
      for (const Intent& intent : spoilt(candidate.intent)) add(2, intent);
    }
  }
  std::vector<Intent> all;
  for (const std::vector<Intent>& round : rounds) all.insert(all.end(), round.begin(), round.end());
  return all;
}

}  // namespace capuchin
