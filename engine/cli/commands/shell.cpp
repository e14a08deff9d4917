#include "cli/commands/shell.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <istream>
#include <ostream>

#include "base/file.h"
#include "base/text.h"
#include "cli/values.h"
#include "report/json.h"
#include "report/plain_words.h"
#include "report/png.h"
#include "search/input/action_event.h"

namespace capuchin {
namespace {

constexpr auto help = R"(N              take action N
N VALUE        the same, with this text or number; "" is the empty text
list           show the screen and its actions again
screenshot F   save a picture of the screen as the PNG file F
save F         save the steps so far as F, for `replay` and `test --script`
undo           start again, and take all steps but the last
reset          start again from a fresh install
quit
)";

std::string texts_of(const Screen& screen) {
  std::string texts;
  for (const Window& window : screen.windows) {
    for (const Node& node : window.nodes) {
      if (window.touchable && !node.text.empty()) texts += (texts.empty() ? "" : " | ") + node.text;
    }
  }
  return texts;
}

std::string file_named(const std::string& argument) {
  if (argument.empty()) throw BadInput("name a file after the command");
  return argument;
}

}  // namespace

Shell::Shell(Device& device, const AppUnderTest& under_test, AppIdentity app, Sequence start,
             std::ostream& out)
    : device_(device),
      under_test_(under_test),
      app_(std::move(app)),
      start_(std::move(start)),
      out_(out) {}

void Shell::run(std::istream& in) {
  start_with({});
  out_ << "Type the number of an action, or help.\n";
  for (std::string line; out_ << "> " << std::flush, std::getline(in, line);) {
    if (line.ends_with('\r')) line.pop_back();
    const std::size_t space = std::min(line.find(' '), line.size());
    const std::string command = line.substr(0, space);
    if (command == "quit") return;
    try {
      obey(command, line.substr(std::min(space + 1, line.size())));
    } catch (const Error& error) {
      say(error.what());
    }
  }
}

void Shell::obey(const std::string& command, const std::string& argument) {
  const std::vector<Event> taken = episode_.value().trace().sequence.events;
  if (command.empty() || command == "list") {
    show();
  } else if (command == "help") {
    out_ << help;
  } else if (command == "screenshot") {
    write_file(file_named(argument), signed_png(device_.capture({}).png));
    say("Saved " + argument);
  } else if (command == "save") {
    write_file(file_named(argument), sequence_json(start_.with(taken), app_));
    say(fmt::format("Saved {} as {}", counted(taken.size(), "step"), argument));
  } else if (command == "undo") {
    start_with({taken.begin(), taken.end() - (taken.empty() ? 0 : 1)});
  } else if (command == "reset") {
    start_with({});
  } else if (std::isdigit(static_cast<unsigned char>(command.front())) != 0) {
    take(command, argument);
  } else {
    throw BadInput(fmt::format("there is no command \"{}\"; try help", command));
  }
}

void Shell::start_with(const std::vector<Event>& events) {
  episode_
      .emplace(Job{0, device_, under_test_.code, budget_, discoveries_.emplace()}, start_, "shell")
      .perform(events);
  told_ = 0;
  show();
}

void Shell::take(const std::string& number, const std::string& value) {
  if (choices_.empty()) throw BadInput("the app has ended; try undo or reset");
  std::vector<Event> events = choices_[parse_number("the action", number, 1, choices_.size()) - 1];
  Event& first = events.front();
  if (first.kind == EventKind::type && !value.empty()) {
    first.text = value == "\"\"" ? "" : value;
  } else if ((first.kind == EventKind::pick || first.kind == EventKind::select) && !value.empty()) {
    first.number = static_cast<int>(parse_number("the value", value, 0, 1'000'000));
  } else if (!value.empty()) {
    throw BadInput("this action takes no value");
  }
  if (episode_.value().perform(events).result == StepResult::missed)
    say("Its target is out of reach.");
  show();
}

void Shell::show() {
  choices_.clear();
  const Episode& episode = episode_.value();
  const std::vector<Bucket> buckets = discoveries_.value().buckets();
  const auto untold = std::span(buckets).subspan(std::exchange(told_, buckets.size()));
  for (const Bucket& bucket : untold) {
    const Signature& signature = bucket.signature;
    say(fmt::format("{} {}: {}", title_of(signature.violation.kind), signature.id,
                    headline(signature)));
    if (!signature.app_frame.empty()) say("  at " + signature.app_frame);
  }
  if (!episode.running()) {
    if (!buckets.empty() &&
        oracle_for(buckets.back().signature.violation.kind).ends_the_episode()) {
      if (untold.empty()) say("The app has ended.");
      return;
    }
    say("The app has met a limit of this runtime:");
    for (const auto& [what, count] : device_.limits().counts()) say("  " + what);
    return;
  }
  const Screen& screen = episode.screen();
  say(screen.owner == ScreenOwner::home ? "The home screen" : screen.activity);
  if (const std::string texts = texts_of(screen); !texts.empty()) say("Shows: " + texts);
  for (const std::string& toast : screen.toasts) say("The app says: " + toast);
  for (const Action& action : episode.state().actions)
    choices_.push_back(events_for(action, episode, shared_, random_));
  for (const Intent& intent : under_test_.intents)
    choices_.push_back({{.kind = EventKind::intent, .intent = intent}});
  for (std::size_t index = 0; index < choices_.size(); ++index) {
    std::string words;
    for (const Event& event : choices_[index])
      words += (words.empty() ? "" : ". ") + plain_words(event);
    say(fmt::format("{:4}. {}", index + 1, words));
  }
}

void Shell::say(const std::string& line) { out_ << printable(line) << '\n'; }

}  // namespace capuchin
