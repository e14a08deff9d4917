#pragma once

#include <string_view>

#include "search/walk/actor.h"
#include "search/walk/lock_screen.h"

namespace capuchin {

// Gets one episode past lock screens: it makes up a PIN or a password, repeats it, and gives the
// same one whenever it is asked again.
class Unlocker {
 public:
  Unlocker(SharedState& shared, Episode& episode, Actor& actor, Random& random)
      : shared_(shared), episode_(episode), actor_(actor), random_(random) {}

  // May try, if a lock screen is in front. Returns whether it took any step.
  bool unlock();

 private:
  std::optional<LockScreen> lock() const;
  bool is_due(const LockScreen& shown, bool has_just_come);
  std::string_view password_for(const LockScreen& shown);
  void fill_other_fields(const LockScreen& shown);
  bool enter(const LockScreen& shown);
  bool spell();
  void hand_in(const LockScreen& shown);
  bool has_answered(const LockScreen& before) const;
  bool is_empty(std::size_t field) const;
  void take(std::size_t index);

  SharedState& shared_;
  Episode& episode_;
  Actor& actor_;
  Random& random_;
  Fingerprint last_lock_ = 0;
  std::string_view known_;        // the app has taken it in this episode
  Fingerprint present_lock_ = 0;  // these three are of the try that is going on
  std::size_t failures_ = 0;
  std::string_view entered_;
};

}  // namespace capuchin
