#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "internet/answer_sources.h"
#include "internet/invention/composer.h"
#include "internet/invention/proposals.h"
#include "model/servers/exchange.h"

namespace capuchin {

struct Invention {
  Reply reply;
  AnswerSource source = AnswerSource::invented;
  std::string origin;
  std::vector<Fault> edits;
};

// Invents the answers for one phone, and learns from what the app does with them.
class Inventor {
 public:
  explicit Inventor(std::shared_ptr<const AnswerSources> sources) : sources_(std::move(sources)) {}

  // For a fresh install. The model stays.
  void reset();
  // Without `may_guess`, only for an operation of the user's schema. Nothing for a kind of file
  // that cannot be invented.
  std::optional<Invention> answer(const HttpRequest& request, const Endpoint& endpoint,
                                  bool may_guess);
  // A fault has changed an answer.
  void note_fault();
  // The app connects there, and may have made the name with an invented value.
  void note_host(const std::string& host);
  // Has the worker watch what has been invented since the last call.
  void add_watch(Delivery& delivery);
  // Empty if the app is not known to have one.
  std::string pin_for(const std::string& host) const;

  // Follows each step. Returns whether the answers must change.
  bool learn_from(const std::vector<ParseHint>& hints);
  std::vector<Proposal> proposals() { return take_proposals(served_, model_); }
  std::vector<Proposal> repairs(const Crash& crash, bool is_at_the_start) {
    return take_repairs(crash, is_at_the_start, served_, model_);
  }
  // The key of an invented value that the crash quotes, if it does.
  std::optional<std::string> key_quoted_by(const Crash& crash) const;
  bool is_shown_in(const std::string& text) const;

  AnswerModel& model() { return model_; }

 private:
  EndpointModel* model_for(const HttpRequest& request, const Endpoint& endpoint, bool may_guess);
  void note(const Composition& made, const Endpoint& endpoint);

  std::shared_ptr<const AnswerSources> sources_;
  AnswerModel model_;
  std::vector<std::string> date_patterns_;
  Served served_;
  Changes changes_;
  std::vector<std::string> unwatched_;
  bool has_changed_ = false;  // in this step
};

}  // namespace capuchin
