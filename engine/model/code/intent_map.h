#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "model/events/intent.h"

namespace capuchin {

// An intent that suits a component.
struct IntentCandidate {
  enum class Source : std::uint8_t {
    sender,   // the app's own code sends it
    link,     // the manifest or a navigation graph invites it
    branch,   // it takes one path through the component's code
    failure,  // the same, for a path that ends in an exception
  };

  Intent intent;
  Source source = Source::branch;
  bool certain = false;  // none of its values is a guess

  bool operator==(const IntentCandidate&) const = default;
};

struct EntryPoint {
  std::string component;  // of an alias, its own name
  std::string class_name;
  Recipient recipient = Recipient::activity;
  bool open = false;                        // any app may use it; a phone lets none use the others
  std::vector<IntentCandidate> candidates;  // the likeliest to work first
  std::set<std::string> senders;            // the activities whose code starts it

  bool operator==(const EntryPoint&) const = default;
};

// The ways into an app's own components, as far as its files tell.
struct IntentMap {
  std::vector<EntryPoint> entry_points;
  std::map<std::string, std::uint64_t> path_ends;  // how many paths ended for each reason

  bool operator==(const IntentMap&) const = default;
};

}  // namespace capuchin
