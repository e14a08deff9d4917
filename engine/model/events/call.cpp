#include "model/events/call.h"

#include <algorithm>
#include <array>

namespace capuchin {

bool is_initialiser(std::string_view method) {
  constexpr auto names = std::to_array<std::string_view>(
      {"<clinit>", "<init>", "attachBaseContext", "onActivityCreated", "onAttach", "onCreate",
       "onCreateView", "onPostCreate", "onPostResume", "onResume", "onStart", "onViewCreated"});
  return std::ranges::count(names, method) > 0;
}

bool is_of_life_cycle(std::string_view method) {
  constexpr auto names = std::to_array<std::string_view>(
      {"finish", "onDestroy", "onDestroyView", "onDetach", "onDetachedFromWindow", "onPause",
       "onRestart", "onRestoreInstanceState", "onStop", "onTerminate"});
  return is_initialiser(method) || std::ranges::count(names, method) > 0;
}

}  // namespace capuchin
