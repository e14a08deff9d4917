#include "report/export/script.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "base/version.h"
#include "model/secrets.h"
#include "report/names.h"
#include "report/plain_words.h"
#include "screen/selector.h"

namespace capuchin {

void Script::comment(std::string_view text) { line(commenter_(printable_lines(printable(text)))); }

void Script::warn(const std::string& text) {
  comment("WARNING: " + text);
  result_.warnings.push_back(text);
}

void Script::add_heading() {
  const DeviceSettings& phone = saved_.sequence.device;
  comment(fmt::format("Written by Capuchin {}.", program_version()));
  if (!saved_.id.empty())
    comment(fmt::format("{} {}: {}", title_of(saved_.kind), saved_.id, saved_.exception));
  comment(fmt::format("It clears the data of {}. Points are for a screen of {}x{} at {} dpi.",
                      saved_.app.package, phone.width, phone.height, phone.density));
  if (const auto needs = peculiarities_of(phone); !needs.empty())
    warn(fmt::format("first give the phone {}", fmt::join(needs, " and ")));
  if (!phone.provisions.files.empty())
    warn(fmt::format("the phone needs {}", fmt::join(phone.provisions.files, ", ")));
  if (!saved_.sequence.answers.empty() && saved_.reliance != Reliance::independent)
    warn("the servers must give the answers that the finding's file lists");
  if (!phone.provisions.denied.empty())
    warn(fmt::format("deny {} when asked", fmt::join(phone.provisions.denied, ", ")));
  if (saved_.sequence.entry.kind != EntryKind::activity ||
      saved_.sequence.entry.reach == Reach::forced)
    warn("a phone may not let this start be made: " + plain_words(saved_.sequence.entry));
}

void Script::add_steps(const StepWriter& write) {
  const std::vector<Event>& events = saved_.sequence.events;
  for (step_ = 0; step_ < events.size(); ++step_) {
    const Event& event = events[step_];
    const std::string name = fmt::format("step {} ({})", step_ + 1, plain_words(event));
    comment(fmt::format("{}. {}", step_ + 1, plain_words(event)));
    if (event.approximate || !write(event)) {
      // Without the step, the assertion would hold in spite of the bug.
      if (shows_only_on_screen(saved_)) refuse("this format cannot express " + name);
      warn(name + " cannot be expressed in this format; take it by hand");
    } else if (event.settle_millis && event.kind != EventKind::wait) {
      warn(name + " depends on timing that this format cannot keep");
    }
  }
}

std::optional<Expectation> Script::expectation() {
  if (!shows_only_on_screen(saved_)) return std::nullopt;
  std::optional<Expectation> expected = expectation_of(saved_);
  if (!expected) refuse("it shows only on the screen, and no assertion on one view would tell it");
  if (has_secret(saved_.message)) refuse("its assertion would have to hold a secret");
  comment("This fails while the bug is there: " + saved_.message);
  if (!expected->visible && expected->id.empty())
    warn("the assertion does not catch the text if it is a toast");
  return expected;
}

void Script::refuse_if_only_on_screen() const {
  if (shows_only_on_screen(saved_))
    refuse("it shows only on the screen, which this format cannot check");
}

void Script::refuse(std::string_view reason) const {
  throw BadInput(fmt::format(
      "the {} finding {} cannot be exported: {}; `capuchin replay --device` checks it on a phone",
      name_of(saved_.kind), saved_.id, reason));
}

const Event* Script::next_step() const {
  const std::vector<Event>& events = saved_.sequence.events;
  return step_ + 1 < events.size() ? &events[step_ + 1] : nullptr;
}

bool Script::has_secret(std::string_view text) const {
  return has_changed_secret(text) ||
         std::ranges::any_of(
             saved_.sequence.device.provisions.secrets, [&](const std::string& name) {
               return text.find(Secrets::reference_to(name)) != std::string_view::npos;
             });
}

bool Script::has_changed_secret(std::string_view text) const {
  return std::ranges::any_of(
      saved_.sequence.device.provisions.secrets,
      [&](const std::string& name) { return Secrets::has_changed_form(text, name); });
}

bool is_plainly_named(const Selector& target) {
  // A label that was cut short may have lost a whole character.
  constexpr std::size_t longest_character = 4;
  const bool is_whole = target.label.size() + longest_character <= max_label_bytes;
  return is_whole && target.index == 0 && (!target.label.empty() || !target.id.empty());
}

}  // namespace capuchin
