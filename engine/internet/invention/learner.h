#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "internet/endpoint.h"
#include "internet/invention/answer_model.h"

namespace capuchin {

// What has been invented since the install.
struct Served {
  struct Answer {
    std::string endpoint;  // its key
    std::size_t step = 0;
  };

  std::vector<Answer> answers;  // the latest for each endpoint, oldest first
  std::set<ShapeId> shapes;
  std::set<ShapeId> latest_shapes;  // of the last step that got an answer
  std::set<ShapeId> at_the_top;
  std::set<std::pair<std::string, ShapeId>> texts;
  std::map<std::string, std::string> parameters;  // their names, by their values
  std::size_t step = 0;
  std::optional<std::size_t> step_of_a_fault;
  bool ends_with_a_fault = false;

  // An answer may be read only in the step after its own.
  bool is_recent(std::size_t earlier) const { return earlier + 1 >= step; }
};

using DatePatterns = std::function<const std::vector<std::string>&()>;

// Takes in what the app has done with the answers. Returns whether they must change.
bool learn(const std::vector<ParseHint>& hints, const Served& served, const DatePatterns& patterns,
           AnswerModel& model);
bool learn_from_exceptions(const std::vector<ParseHint>& hints, const Served& served,
                           const DatePatterns& patterns, AnswerModel& model);

// The shapes whose values the message quotes.
std::set<ShapeId> quoted_in(std::string message, const Served& served);

}  // namespace capuchin
