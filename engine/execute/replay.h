#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>

#include "execute/executor.h"

namespace capuchin {

struct Replay {
  Trace taken;                 // the steps that were given, as they were aimed
  std::size_t steps_done = 0;  // of the sequence; one of them may be several that were given
  std::optional<Signature> signature;  // of what ended the replay, or was found at its last step
  std::string limit;                   // the runtime's shortcoming that ended it
  std::multimap<std::size_t, std::string> toasts;  // by the number of steps taken before them
  std::vector<std::string> activities;             // in front at each step taken
  std::vector<Stub> stubs;  // that answered the app, if there is a signature or an insertion
  std::set<std::string> made_up_endpoints;  // that gave an answer of our making
  Screen end;
  bool made_up = false;  // a call was given an object that was built or changed for it

  bool is_alive() const { return !signature && limit.empty(); }
  bool shows(const std::string& id) const { return signature && signature->is_named(id); }
  // The number of the first step that was taken on another screen than the one `expected` names.
  std::optional<std::size_t> first_difference(
      std::span<const std::optional<Fingerprint>> expected) const;
};

// Is shown each screen just before a step is taken on it.
using ScreenListener = std::function<void(const Screen&)>;

// Takes the steps from a fresh install. A step that the user has banned counts as missing. Throws
// Abandoned, but a lost device is a `limit`.
Replay replay(const Sequence& sequence, Device& device, const AppCode& code, MissPolicy policy,
              const ScreenListener& listener = {});

}  // namespace capuchin
