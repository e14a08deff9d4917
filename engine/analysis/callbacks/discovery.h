#pragma once

#include <set>
#include <string>
#include <vector>

#include "analysis/callbacks/own_code.h"

namespace capuchin::analysis {

// Among the access flags in the index of Android's classes: Android's own code calls the method.
constexpr std::uint32_t called_by_platform = 1U << 24;

struct FoundCallback {
  symbolic::Method method;
  std::string_view declared_in;  // empty for a layout's handler
};

// The app's methods that override one which Android or a library calls, and the `handlers`.
std::vector<FoundCallback> discover_callbacks(const symbolic::Program& program, const OwnCode& own,
                                              const dex::ClassSource& platform,
                                              const std::set<std::string, std::less<>>& handlers);

}  // namespace capuchin::analysis
