#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "oracles/oracle.h"
#include "oracles/views/choices.h"

namespace capuchin {

// Tells what an interruption has taken from the user: the screen, a dialog, a text or a choice.
class LossDetector {
 public:
  // For each screen up to the one that is disturbed.
  void see(const Screen& screen);
  // The same where no screen is left out, which also tells a spinner's choice from a message in it.
  void see_next(const Screen& screen);

  // What the latest screen has to lose, in keys that are the same on each visit.
  std::set<Fingerprint> losable_keys() const;
  // Fewer keys, for where most losses are: a dialog, and each kind of changed view in a form.
  std::set<Fingerprint> main_losable_keys() const;

  // `calm` is what the latest screen becomes if as much time passes with no interruption.
  std::optional<Violation> lost(const Screen& calm, const Screen& disturbed) const;

 private:
  std::map<Fingerprint, Choice> changed_choices() const;
  bool came_blank(Fingerprint choice) const;
  std::optional<Violation> lost_choice(const Screen& calm, const Screen& disturbed) const;

  Screen latest_;
  std::map<Fingerprint, Choice> choices_;                // on that
  std::map<Fingerprint, std::set<std::string>> values_;  // that each choice has had
  std::map<Fingerprint, std::string> first_values_;      // since each last came onto the screen
  std::set<Fingerprint> messages_;  // the spinners whose text the app has written
};

// A rotation and its reverse would not bring a wide screen back.
bool can_be_disturbed(const Screen& screen);

// Whether it is the loss of a page or a dialog, which many apps mean, rather than of an input.
bool is_lost_window(const Violation& loss);

}  // namespace capuchin
