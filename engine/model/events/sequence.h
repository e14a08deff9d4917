#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "model/api_level.h"
#include "model/events/event.h"
#include "model/servers/stub.h"

namespace capuchin {

// What the user has added to a phone.
struct Provisions {
  std::vector<std::string> granted;  // permissions
  std::vector<std::string> denied;
  std::vector<std::string> files;    // where they lie on it
  std::vector<std::string> secrets;  // the environment's variables that typed text may name
  bool simulated_internet = false;
  bool invented_answers = false;  // where the user has given none
  bool starts_offline = false;    // only an offline fault sets it, so it is never stored

  bool operator==(const Provisions&) const = default;
};

struct DeviceSettings {
  int api_level = oldest_api_level;
  int width = 720;
  int height = 1280;
  int density = 320;
  std::string locale = "en-US";
  bool dark = false;
  bool network = false;  // the host's, which the app may then use
  Provisions provisions;

  bool operator==(const DeviceSettings&) const = default;
};

// Who can make something happen.
enum class Reach : std::uint8_t { user, other_app, forced };

enum class EntryKind : std::uint8_t { activity, service, receiver };

// The component by which the app is started.
struct Entry {
  EntryKind kind = EntryKind::activity;
  std::string component;
  Reach reach = Reach::user;

  bool operator==(const Entry&) const = default;
};

// The events since a fresh install, with all that is needed to take them again.
struct Sequence {
  DeviceSettings device;
  Entry entry;
  std::uint64_t seed = 0;  // of the app's random numbers
  std::vector<Event> events;
  KeptAnswers answers;

  Sequence with(std::vector<Event> other_events) const {
    return {device, entry, seed, std::move(other_events), answers};
  }

  // Whether the other's events could be given after this one's install. A stored sequence names
  // only the secrets that it uses, and may be of a run without servers, so those do not count.
  bool starts_like(const Sequence& other) const {
    DeviceSettings alike = other.device;
    alike.provisions.secrets = device.provisions.secrets;
    alike.provisions.simulated_internet = device.provisions.simulated_internet;
    alike.provisions.invented_answers = device.provisions.invented_answers;
    return entry == other.entry && device == alike;
  }

  bool has_forced_intent() const {
    return std::ranges::any_of(events, [](const Event& event) { return event.intent.forced; });
  }

  bool has_call() const { return std::ranges::count(events, EventKind::call, &Event::kind) > 0; }
  bool has_fault() const { return std::ranges::count(events, EventKind::server, &Event::kind) > 0; }
  bool has_speculative_fault() const {
    return std::ranges::any_of(events, &Fault::is_speculative, &Event::fault);
  }
  // Whether a step is one that nobody outside the app could take.
  bool is_forced() const { return has_call() || has_forced_intent(); }

  Reach reach() const {
    if (is_forced()) return Reach::forced;
    const bool from_other_app = std::ranges::any_of(
        events, [](const Event& event) { return !event.intent.component.empty(); });
    return std::max(entry.reach, from_other_app ? Reach::other_app : Reach::user);
  }

  // An activity that is not a launcher is started by an empty intent, which it may not expect.
  bool has_malformed_intent() const {
    if (events.empty()) return entry.kind == EntryKind::activity && entry.reach != Reach::user;
    return std::ranges::any_of(events,
                               [](const Event& event) { return !event.intent.is_well_formed(); });
  }

  // Of two ways to a bug, the one with less is the likelier to be taken on a user's phone.
  std::tuple<bool, Reach, bool> remoteness() const {
    return {has_call(), reach(), has_malformed_intent()};
  }

  // Of two ways to a bug, the better one has less: it is easier to reach, or else shorter.
  auto cost() const { return std::pair(remoteness(), events.size()); }

  bool is_faithful() const { return std::ranges::none_of(events, &Event::approximate); }
  bool has_insertion() const { return std::ranges::any_of(events, &Event::inserted); }

  bool operator==(const Sequence&) const = default;
};

}  // namespace capuchin
