#include "model/events/intent.h"

#include <algorithm>

namespace capuchin {
namespace {

bool is_shared_content(const Extra& extra) {
  return (extra.key == "android.intent.extra.TEXT" && !extra.value.empty()) ||
         (extra.key == "android.intent.extra.STREAM" && extra.type == "Uri");
}

bool is_standard(const Extra& extra) { return extra.key.starts_with("android.intent.extra."); }

}  // namespace

bool Intent::is_well_formed() const {
  if (!verbatim) return true;
  if (forced || malformed || recipient != Recipient::activity) return false;
  if (action == "android.intent.action.SEND") {
    return !type.empty() && std::ranges::any_of(extras, is_shared_content) &&
           std::ranges::all_of(extras, is_standard);
  }
  return !action.empty() && !data.empty() && extras.empty();
}

}  // namespace capuchin
