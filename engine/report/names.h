#pragma once

#include <string_view>

#include "formats/names.h"
#include "report/report.h"

namespace capuchin {

// As in formats/names.h.
// clang-format off
constexpr std::string_view name_of(RecheckState state) {
  switch (state) {
    case RecheckState::still_there: return "still-there";
    case RecheckState::fixed: return "fixed";
    case RecheckState::not_checked: return "not-checked";
  }
  return {};
}

constexpr std::string_view name_of(Severity severity) {
  switch (severity) {
    case Severity::error: return "error";
    case Severity::warning: return "warning";
    case Severity::note: return "note";
  }
  return {};
}
// clang-format on

}  // namespace capuchin
