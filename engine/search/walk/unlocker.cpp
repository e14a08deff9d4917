#include "search/walk/unlocker.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <span>
#include <utility>

#include "search/input/action_event.h"
#include "search/walk/passwords.h"

namespace capuchin {
namespace {

// The old password, a new one, that one again, and the lock that follows.
constexpr int max_entries = 4;
// "Done" and the action key may do no more than close a keyboard.
constexpr std::size_t max_buttons_tried = 3;
// The lock screen's own widgets get the other visits.
constexpr double pass_again_chance = 0.8;
// A password among other fields mostly guards nothing, as in a server's settings.
constexpr double pass_form_again_chance = 0.3;
// For each later decision on the same screen, as a part of the chance on coming to it.
constexpr double later_part = 0.15;

std::span<const std::string_view> passwords_for(const LockScreen& lock) {
  if (lock.keys.empty()) {
    if (lock.wants_digits) return usual_pins;
    return usual_passwords;
  }
  if (lock.keys.contains('0') && lock.wants_digits) return usual_pins;
  return usual_words;
}

// Tries that end in a crash count as failures under this key. It has the prompt, since one keypad
// may serve to make a PIN without harm, and crash when it is given that again.
Fingerprint crash_key(const LockScreen& lock) { return fingerprint(lock.key, lock.prompt); }

bool can_enter(std::string_view password, const LockScreen& lock) {
  return std::ranges::all_of(password, [&](char key) {
    return lock.keys.empty() ? !lock.wants_digits || (key >= '0' && key <= '9')
                             : lock.keys.contains(key);
  });
}

}  // namespace

bool Unlocker::unlock() {
  std::optional<LockScreen> shown = lock();
  present_lock_ = shown ? shown->key : 0;
  const bool has_just_come = std::exchange(last_lock_, present_lock_) != present_lock_;
  if (!shown || !is_due(*shown, has_just_come)) return false;

  const std::size_t start = episode_.length();
  const Fingerprint key_if_crashed = crash_key(*shown);
  if (const std::vector<Passage> earlier = passages_in(episode_.trace());
      known_.empty() && !earlier.empty())
    known_ = earlier.back().password;
  fill_other_fields(*shown);
  std::multiset<Fingerprint> prompts;
  for (int entries = 0; entries < max_entries; ++entries) {
    shown = lock();
    // A keypad may ask for the repeat without a word.
    if (!shown || shown->key != present_lock_ ||
        prompts.count(shown->prompt) > (shown->fields.empty() ? 1U : 0U))
      break;
    // An app that asks once more empties its field, whereas one that refuses mostly does not.
    if (entries > 0 && !shown->fields.empty() && !is_empty(shown->fields.front())) break;
    prompts.insert(shown->prompt);
    if (!enter(*shown)) hand_in(*shown);
  }
  shown = lock();
  const bool is_in_the_app = episode_.screen().owner == ScreenOwner::app;
  const bool has_passed = is_in_the_app && (!shown || shown->key != present_lock_);
  if (episode_.running()) shared_.locks.note(present_lock_, has_passed);
  if (episode_.last_result() == StepResult::crashed || episode_.last_result() == StepResult::lost)
    shared_.locks.note(key_if_crashed, false);
  if (has_passed) known_ = entered_;
  return episode_.length() > start;
}

std::optional<LockScreen> Unlocker::lock() const {
  return episode_.running() ? lock_on(episode_.screen(), episode_.state()) : std::nullopt;
}

bool Unlocker::is_due(const LockScreen& shown, bool has_just_come) {
  const auto is_users_own = [&](std::size_t field) {
    const std::optional<NodeRef> node = episode_.state().actions[field].node;
    return node && shared_.values.has_rule(episode_.screen(), *node);
  };
  if (std::ranges::any_of(shown.fields, is_users_own)) return false;
  const auto crashes = static_cast<double>(shared_.locks.of(crash_key(shown)).failures);
  if (crashes > 0 && !random_.chance(1 / std::pow(1 + 4 * crashes, 2))) return false;
  const LockRecords::Stats record = shared_.locks.of(shown.key);
  failures_ = record.failures;
  const auto fields = std::ranges::count(episode_.state().actions, ActionKind::type, &Action::kind);
  double chance = std::ssize(shown.fields) < fields ? pass_form_again_chance : pass_again_chance;
  if (!record.was_passed) {
    if (record.failures == 0) return true;
    if (!shown.is_certain) return false;
    // Typing replaces what a field holds, whereas a keypad keeps what the last try has left.
    if (shown.keys.empty() && record.failures < passwords_for(shown).size()) return true;
    chance = 2 / static_cast<double>(1 + record.failures);
  }
  return random_.chance(has_just_come ? chance : chance * later_part);
}

std::string_view Unlocker::password_for(const LockScreen& shown) {
  const std::span<const std::string_view> usual = passwords_for(shown);
  entered_ = !known_.empty() && can_enter(known_, shown) ? known_ : usual[failures_ % usual.size()];
  return entered_;
}

void Unlocker::fill_other_fields(const LockScreen& shown) {
  std::vector<Fingerprint> others;
  const auto actions = [this]() -> auto& { return episode_.state().actions; };
  for (std::size_t index = 0; index < actions().size(); ++index) {
    if (actions()[index].kind == ActionKind::type && is_empty(index) &&
        std::ranges::count(shown.fields, index) == 0)
      others.push_back(actions()[index].key);
  }
  for (const Fingerprint key : others) {
    const auto field = std::ranges::find(actions(), key, &Action::key);
    if (!episode_.running() || field == actions().end()) return;
    actor_.take(static_cast<std::size_t>(field - actions().begin()));
  }
}

// Returns whether the app has taken the password without waiting for a button.
bool Unlocker::enter(const LockScreen& shown) {
  if (shown.fields.empty()) return spell();
  for (std::size_t number = 0; number < shown.fields.size(); ++number) {
    std::optional<LockScreen> now = lock();
    if (!now || now->key != shown.key) return true;
    if (shown.has_boxes && number > 0 && !is_empty(now->fields[number])) continue;
    // An app that draws a keyboard shows it only for a field that has the focus.
    if (!shown.has_boxes) actor_.focus(now->fields[number]);
    now = lock();
    if (!now || now->key != shown.key) return true;
    if (now->keys.empty()) {
      actor_.type(now->fields[number], std::string(password_for(*now)));
    } else if (is_empty(now->fields[number])) {
      spell();
    }
    now = lock();
    if (!now || now->key != shown.key) return true;
    if (is_empty(now->fields[number]) && has_answered(shown)) return true;
  }
  return false;
}

// Returns whether the app has answered by itself.
bool Unlocker::spell() {
  std::optional<LockScreen> now = lock();
  const std::string_view password = now ? password_for(*now) : "";
  for (std::size_t index = 0; index < password.size(); ++index) {
    if (!now || !now->keys.contains(password[index])) return true;
    const LockScreen before = *now;
    take(before.keys.at(password[index]));
    // The first key often takes an old message away, and a field may rate each.
    if (index > 0 && before.fields.empty() && has_answered(before)) return true;
    now = lock();
  }
  return false;
}

void Unlocker::hand_in(const LockScreen& shown) {
  const std::size_t tries = shown.fields.empty() ? 1 : max_buttons_tried;
  for (std::set<Fingerprint> tried; tried.size() < tries;) {
    const std::optional<LockScreen> before = lock();
    const std::vector<std::size_t> buttons = unlocking_actions(episode_.screen(), episode_.state());
    const auto button = std::ranges::find_if(buttons, [&](std::size_t index) {
      return tried.insert(episode_.state().actions[index].key).second;
    });
    if (!before || button == buttons.end()) return;
    const ScreenKind screen_kind = episode_.state().hashes.screen_kind;
    take(*button);
    const bool shows_a_message = !lock() && episode_.running() && screen_kind == ScreenKind::page &&
                                 episode_.screen().owner == ScreenOwner::app &&
                                 episode_.state().hashes.screen_kind == ScreenKind::cover;
    if (shows_a_message) {
      const std::vector<std::size_t> ways = unlocking_actions(episode_.screen(), episode_.state());
      if (!ways.empty()) take(ways.front());
    }
    if (shows_a_message || has_answered(*before)) return;
  }
}

bool Unlocker::has_answered(const LockScreen& before) const {
  const std::optional<LockScreen> now = lock();
  if (!now || now->key != before.key || !episode_.screen().toasts.empty()) return true;
  // A keyboard that closes uncovers more words.
  return now->prompt != before.prompt && now->keys.empty() == before.keys.empty();
}

bool Unlocker::is_empty(std::size_t field) const {
  const std::optional<NodeRef> node = episode_.state().actions[field].node;
  return node && node->in(episode_.screen()).text.empty();
}

// Not as an action of the model, to which the last key would seem to open the lock by itself.
void Unlocker::take(std::size_t index) {
  actor_.perform(events_for(episode_.state().actions[index], episode_, shared_, random_));
}

}  // namespace capuchin
