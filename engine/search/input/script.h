#pragma once

#include <span>
#include <string>

#include "screen/rules.h"
#include "search/episode.h"

namespace capuchin {

// Takes steps that a person wrote, adding what comes of them to `sum`. Returns which step failed
// and why; or nothing, also when the episode ended first.
std::string run_script(std::span<const ScriptStep> steps, Episode& episode, Step& sum);

}  // namespace capuchin
