#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/event_words.h"
#include "report/report.h"

// The results hold the app's text as it is. Pass them through printable() for a terminal.
namespace capuchin {

// Open the app
std::string plain_words(const Entry& entry);

// How a phone differs from the usual one: "the dark theme".
std::vector<std::string> peculiarities_of(const DeviceSettings& phone);

// Crash
std::string_view title_of(FindingKind kind);

// confirmed in a fresh process
std::string verdict_words(const Finding& finding);

// Why it does not fail the run, or no longer is kept from that. May be empty.
std::string standing_words(const Finding& finding);

// Fixed: crash 3f9a1c0e, java.lang.IllegalStateException
std::string plain_words(const Recheck& recheck);

// LoginActivity, with "Password", "Log in"
std::string plain_words(const Thumbnail& screen);

// The phone, the start and the numbered steps, each on a line.
std::string steps_text(const Sequence& sequence);

// As Java prints it, with its causes.
std::string stack_text(const std::vector<Thrown>& chain);

// The line that sends a finding's intent from a computer, if one step does and `am` can express it.
std::string adb_line(const Sequence& sequence, const std::string& package);

// Direct calls alone reached 12 of the 812 covered lines. Empty if none was made.
std::string calls_share(const Coverage& coverage);

// Found 2 crashes (1 confirmed)
std::string tally(const Report& report);

// The exception's class, and the start of its message.
std::string headline(const Signature& signature);

// Empty if the steps tell all that there is to tell.
std::string_view reliance_words(Reliance reliance);
// Where its answers came from.
std::string plain_words(const EndpointUse& use);

}  // namespace capuchin
