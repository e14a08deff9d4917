#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace capuchin {

// One row for each kind of finding: its oracle's folder under oracles/, and its name in reports.
// The name is stored, so it never changes.
#define CAPUCHIN_FINDING_KINDS(ROW) \
  ROW(crash, "crash")               \
  ROW(hang, "hang")                 \
  ROW(assertion, "assertion")       \
  ROW(data_loss, "data-loss")       \
  ROW(logic, "logic")               \
  ROW(exit, "exit")

#define ROW(kind, name) kind,
enum class FindingKind : std::uint8_t { CAPUCHIN_FINDING_KINDS(ROW) };
#undef ROW

#define ROW(kind, name) FindingKind::kind,
inline constexpr std::array finding_kinds{CAPUCHIN_FINDING_KINDS(ROW)};
#undef ROW

// Empty just past the last kind.
constexpr std::string_view name_of(FindingKind kind) {
#define ROW(kind, name) name,
  return std::array{CAPUCHIN_FINDING_KINDS(ROW) ""}.at(static_cast<std::size_t>(kind));
#undef ROW
}

}  // namespace capuchin
