#pragma once

#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/random.h"
#include "device/device.h"
#include "screen/rules.h"
#include "screen/screen_state.h"

namespace capuchin {

// Is called at most once, and only if a text field is met.
using AppWords = std::function<std::vector<std::string>()>;

// Chooses what to type, and where to set sliders, pickers and lists. Thread-safe.
class Values {
 public:
  struct Text {
    std::string text;
    std::optional<Event> check;  // the event at which the app is known to look at it

    void fields(auto& list) {
      list(1, text);
      list(2, check);
    }
  };

  Values(std::vector<InputRule> rules, AppWords app_words)
      : rules_(std::move(rules)), read_app_words_(std::move(app_words)) {}

  // For an app that can reach any host: only the user's rules then give real addresses.
  void avoid_real_hosts() { avoids_real_hosts_ = true; }

  Text text_for(const Action& typing, const Screen& screen, Random& random);
  double number_for(NodeRef ranged, const Screen& screen, Random& random) const;
  // Whether the user has fixed the widget's value.
  bool has_rule(const Screen& screen, NodeRef node) const;

  // The app compared the text of the field whose action has that key, at `check`. Returns how many
  // values that has added to those to try.
  std::size_t learn(Fingerprint key, const Comparison& comparison,
                    const std::optional<Event>& check);

  // The code of these activities looks for the texts in what is typed. Without any, all may.
  void offer(const std::set<std::string>& texts, const std::set<std::string>& activities);

  void fields(auto& list) {
    const std::scoped_lock lock(mutex_);
    list(1, fields_);
  }

 private:
  struct Field {
    std::size_t tries = 0;
    std::size_t offers_taken = 0;
    std::vector<std::string> learnt;
    std::deque<Text> untried;

    void fields(auto& list) {
      list(1, tries);
      list(2, offers_taken);
      list(3, learnt);
      list(4, untried);
    }
  };

  std::optional<std::string> by_rule(const Screen& screen, NodeRef node, Random& random) const;
  Text choose_text(Field& field, const Node& node, const std::string& activity, Random& random);
  std::optional<std::string> app_word(Random& random);
  std::optional<std::string> offered_text(Field& field, const std::string& activity) const;

  std::vector<InputRule> rules_;
  AppWords read_app_words_;
  bool avoids_real_hosts_ = false;
  std::mutex mutex_;
  std::optional<std::vector<std::string>> app_words_;
  std::unordered_map<Fingerprint, Field> fields_;
  std::vector<std::pair<std::string, std::set<std::string>>> offers_;
};

}  // namespace capuchin
