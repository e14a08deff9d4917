#include "report/export/evidence.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <ranges>

#include "base/text.h"
#include "model/pattern.h"
#include "oracles/views/choices.h"

namespace capuchin {
namespace {

// The text that a step typed, if the message says that it should still be there.
std::optional<Expectation> typed_text_of(const SavedFinding& saved) {
  for (const Event& event : saved.sequence.events | std::views::reverse) {
    if (event.kind != EventKind::type || event.text.empty() || !event.target) continue;
    const Selector& field = *event.target;
    const auto is_said_of = [&](const std::string& name) {
      return saved.message.starts_with(name + " in ");
    };
    const std::string quoted = quoted_text(event.text);
    // The message calls a field by its hint or its id, or one with neither by the text before it.
    const bool is_named = field.id.empty() || is_said_of(quoted_text(field.id)) ||
                          is_said_of(quoted_text(field.label));
    if (!is_named || saved.message.find(" should still be " + quoted + ",") == std::string::npos)
      continue;
    // Of a long text only the start is known to have reached the field.
    const bool is_whole = quoted == '"' + event.text + '"';
    const std::string_view known = std::string_view(quoted).substr(1, quoted.rfind("...") - 1);
    return Expectation{regex_for(field.id),
                       is_whole ? regex_for(event.text) : regex_for(known) + ".*"};
  }
  return std::nullopt;
}

std::string regex_for_glob(const std::string& glob) {
  return replaced(replaced(regex_for(glob), "\\*", ".*"), "\\?", ".");
}

// The message is claim_of() the assertion.
std::optional<Expectation> asserted_view_of(const SavedFinding& saved) {
  std::string text;
  std::string id;
  std::string negation;
  if (!RE2::PartialMatch(saved.message,
                         R"re((?s)^(?:"([^"]+)" )?(?:#(\S+) )?must (not )?be visible on )re", &text,
                         &id, &negation) ||
      (text.empty() && id.empty()))
    return std::nullopt;
  return Expectation{regex_for_glob(id), regex_for_glob(text), id.empty(), negation.empty()};
}

}  // namespace

bool shows_only_on_screen(const SavedFinding& saved) {
  using enum FindingKind;
  return !saved.id.empty() &&
         (saved.kind == assertion || saved.kind == data_loss || saved.kind == logic);
}

std::optional<Expectation> expectation_of(const SavedFinding& saved) {
  if (saved.kind == FindingKind::assertion) return asserted_view_of(saved);
  return saved.kind == FindingKind::data_loss ? typed_text_of(saved) : std::nullopt;
}

LogCheck log_check_of(const SavedFinding& saved) {
  const std::string& package = saved.app.package;
  const bool is_crash = saved.id.empty() || saved.kind == FindingKind::crash;
  const std::string buffer = is_crash ? "crash" : "system";
  LogCheck check{.clear = {"logcat", "-b", buffer, "-c"},
                 .wait_seconds = 3,
                 .read = {"logcat", "-b", buffer, "-d"},
                 .mark = "Process: " + package};
  if (is_crash) return check;
  check.read.insert(check.read.end(), {"-s", "ActivityManager"});
  if (saved.kind == FindingKind::hang) {
    // Android notices a hang once input has waited, and takes some seconds to collect the stacks.
    check.provoke = {{"input", "keyevent", "KEYCODE_SHIFT_LEFT"}};
    check.wait_seconds = 20;
    check.mark = "ANR in " + package;
  } else {
    // "... has died", which Android does not say of a process that it has ended itself.
    check.mark = fmt::format("Process {} (pid", package);
  }
  return check;
}

}  // namespace capuchin
