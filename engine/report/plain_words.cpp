#include "report/plain_words.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>

#include "base/text.h"
#include "device/adb/phone_commands.h"
#include "oracles/rare_input.h"
#include "oracles/signature.h"
#include "report/names.h"

namespace capuchin {

std::string adb_line(const Sequence& sequence, const std::string& package) {
  const auto sends = [](const Event& event) { return !event.intent.component.empty(); };
  if (std::ranges::count_if(sequence.events, sends) != 1) return {};
  PhoneCommand command =
      command_to_send(std::ranges::find_if(sequence.events, sends)->intent, package);
  if (command.empty()) return {};
  // One shell reads it here, and one on the phone.
  for (std::string& word : command) word = shell_word(shell_word(word));
  return "adb shell " + joined(command);
}

std::string plain_words(const Entry& entry) {
  if (entry.reach == Reach::user) return "Open the app";
  return fmt::format("Start the {} {}", name_of(entry.kind), entry.component);
}

std::vector<std::string> peculiarities_of(const DeviceSettings& phone) {
  const DeviceSettings usual;
  std::vector<std::string> parts;
  if (phone.width != usual.width || phone.height != usual.height) {
    constexpr int dpi_of_a_dp = 160;
    parts.push_back(fmt::format("a screen of {}x{} dp", phone.width * dpi_of_a_dp / phone.density,
                                phone.height * dpi_of_a_dp / phone.density));
  }
  if (phone.locale != usual.locale) parts.push_back("the language " + phone.locale);
  if (phone.dark) parts.emplace_back("the dark theme");
  return parts;
}

std::string_view title_of(FindingKind kind) { return oracle_for(kind).words().title; }

std::string verdict_words(const Finding& finding) {
  if (!finding.triaged) return "not checked, since the run ended first";
  if (finding.sequence.has_call())
    return finding.verdict == Verdict::likely
               ? "likely: a direct call with values that the app expects causes it"
               : "unlikely: only a direct call was seen to cause it";
  switch (finding.verdict) {
    case Verdict::confirmed:
      return "confirmed in a fresh process";
    case Verdict::likely: {
      const Violation& violation = finding.signature.violation;
      const std::string_view doubt = oracle_for(violation.kind).doubt(violation);
      return fmt::format("likely: {}",
                         doubt.empty() ? "it replayed, but not in a fresh process" : doubt);
    }
    case Verdict::pruned:
    case Verdict::unlikely:
      break;
  }
  return finding.sequence.is_faithful() ? "unlikely: it did not replay"
                                        : "unlikely: it did not replay by touches and keys";
}

std::string_view reliance_words(Reliance reliance) {
  switch (reliance) {
    case Reliance::independent:
      return "It happens whether or not the servers answer";
    case Reliance::way:
      return "Invented answers lead to it, but their values do not cause it";
    case Reliance::odd_answer:
      return "It needs an answer that the real server may never give";
    case Reliance::unclear:
      return "It needs invented answers, so the real server may not cause it";
    case Reliance::values:
      return "An invented value is its likely cause";
    case Reliance::none:
    case Reliance::fault:
      break;
  }
  return {};
}

std::string plain_words(const EndpointUse& use) {
  switch (use.source) {
    case AnswerSource::unread:
      return "invented, but not read by any parser";
    case AnswerSource::invented:
      return "invented";
    case AnswerSource::built_in:
      return "simulated";
    case AnswerSource::schema:
      return "invented by the schema at " + use.origin;
    case AnswerSource::given:
      return "given at " + use.origin;
    case AnswerSource::real:
      return "from the real server";
    case AnswerSource::none:
      break;
  }
  return "none";
}

std::string standing_words(const Finding& finding) {
  const std::optional<Suppression>& given = finding.suppression;
  if (given && !given->expired)
    return fmt::format("Suppressed until {}: {}", given->until, given->reason);
  if (finding.known) return "Known to the baseline";
  return given ? fmt::format("Its suppression ended on {}: {}", given->until, given->reason) : "";
}

std::string plain_words(const Recheck& recheck) {
  const std::string_view state = recheck.state == RecheckState::still_there ? "Still there"
                                 : recheck.state == RecheckState::fixed     ? "Fixed"
                                                                            : "Not checked";
  return fmt::format("{}: {} {}, {}{}", state, name_of(recheck.kind), recheck.id, recheck.exception,
                     recheck.why.empty() ? "" : "; " + recheck.why);
}

std::string plain_words(const Thumbnail& screen) {
  constexpr std::size_t max_texts = 20;
  const auto texts = std::span(screen.texts).first(std::min(screen.texts.size(), max_texts));
  if (texts.empty()) return screen.activity;
  return fmt::format("{}, with \"{}\"", screen.activity, fmt::join(texts, "\", \""));
}

std::string steps_text(const Sequence& sequence) {
  std::string text;
  if (const auto needs = peculiarities_of(sequence.device); !needs.empty())
    text = fmt::format("On a phone with {}:\n", fmt::join(needs, " and "));
  if (const std::string_view rare_input = rare_input_in(sequence); !rare_input.empty())
    text += fmt::format("With {}:\n", rare_input);
  text += plain_words(sequence.entry) + (sequence.events.empty() ? ".\n" : ", then:\n");
  for (std::size_t step = 0; step < sequence.events.size(); ++step)
    text += fmt::format("{}. {}\n", step + 1, printable(plain_words(sequence.events[step])));
  return text;
}

std::string stack_text(const std::vector<Thrown>& chain) {
  std::string text;
  for (const Thrown& thrown : chain) {
    text += fmt::format("{}{}{}{}\n", text.empty() ? "" : "Caused by: ", thrown.class_name,
                        thrown.message.empty() ? "" : ": ", thrown.message);
    for (const StackFrame& frame : thrown.frames) text += "\tat " + frame_text(frame) + "\n";
  }
  return text;
}

std::string calls_share(const Coverage& coverage) {
  if (!coverage.by_calls_alone) return {};
  return fmt::format("Direct calls alone reached {} of the {} covered {}.",
                     coverage.by_calls_alone->finest().covered, coverage.own.finest().covered,
                     coverage.own.finest_unit());
}

std::string tally(const Report& report) {
  std::map<FindingKind, std::size_t> of_kind;
  std::size_t pruned = 0;
  std::size_t speculative = 0;
  std::size_t confirmed = 0;
  for (const Finding& finding : report.findings) {
    if (finding.verdict == Verdict::pruned || finding.sequence.is_forced()) {
      ++(finding.verdict == Verdict::pruned ? pruned : speculative);
      continue;
    }
    ++of_kind[finding.signature.violation.kind];
    confirmed += finding.verdict == Verdict::confirmed ? 1 : 0;
  }
  std::vector<std::string> others;
  if (pruned > 0) others.push_back(fmt::format("{} that no user can cause", pruned));
  if (speculative > 0)
    others.push_back(
        fmt::format("{} that only a forced intent or a direct call caused", speculative));
  const std::string apart =
      others.empty() ? "" : fmt::format(", apart from {},", fmt::join(others, " and "));
  if (report.findings.size() == pruned + speculative) return "Found no crash" + apart;
  std::vector<std::string> parts;
  for (const auto& [kind, count] : of_kind) {
    const Oracle::Words words = oracle_for(kind).words();
    parts.push_back(fmt::format("{} {}", count, count == 1 ? words.one : words.many));
  }
  return fmt::format("Found {} ({} confirmed){}", fmt::join(parts, " and "), confirmed, apart);
}

std::string headline(const Signature& signature) {
  if (signature.message.empty()) return signature.exception;
  const std::string_view start = text_prefix(signature.message, 200);
  return fmt::format("{}: {}{}", signature.exception, start,
                     start.size() < signature.message.size() ? "..." : "");
}

}  // namespace capuchin
