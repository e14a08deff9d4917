#include "strategies/callbacks/schedule.h"

#include <algorithm>
#include <array>

#include "dex/descriptor.h"
#include "screen/selector.h"

namespace capuchin {
namespace {

constexpr int max_choices = 3;
constexpr int choice_range = 60;

// Empty for an object. The first of each list is the likeliest to be valid.
std::optional<std::string> preset_for(std::string_view type, bool is_first, Random& random) {
  const auto one_of = [&](const auto& values) {
    return std::string(is_first ? values.front() : random.pick(values));
  };
  if (type == "Z") return random.pick(std::array{"true", "false"});
  if (type == "C") return one_of(std::array{"97", "49", "32"});
  if (type == "F" || type == "D") return one_of(std::array{"100", "0", "1", "-300", "2000"});
  if (type.size() == 1) return one_of(std::array{"0", "1", "1", "2", "3", "4", "5", "10", "-1"});
  if (type == "Ljava/lang/String;" || type == "Ljava/lang/CharSequence;" ||
      type == "Landroid/text/Editable;")
    return one_of(std::array{"1", "", "a", "12.5", "Hello world"});
  return std::nullopt;
}

Event call_of(const Callback& callback, const PathInput& input, bool is_first, Random& random) {
  Call call{callback.class_name, callback.method,
            callback.descriptor, input.values,
            input.intent,        is_first ? 0 : random.between(0, choice_range - 1)};
  int number = 0;
  for (const std::string_view type : dex::Prototype(callback.descriptor).parameters) {
    const std::string place = std::to_string(++number);
    const std::optional<std::string> preset = preset_for(type, is_first, random);
    if (!preset || call.values.contains(place) || call.values.contains(place + "?")) continue;
    call.values[place] = *preset;
    call.guessed = true;
  }
  return {.kind = EventKind::call, .call = std::move(call)};
}

// A view that is the object, or has it in a list, does not tell which of its callbacks it calls.
std::vector<Selector> holders_of(const Callback& callback, const LiveObjects& live_objects,
                                 const Screen& screen) {
  std::vector<Selector> holders;
  for (const std::string& as : {callback.declared_in, std::string()}) {
    for (const LiveObjects::Hold& hold : live_objects.holds) {
      if (hold.class_name == callback.class_name && hold.as == as)
        holders.push_back(selector_of(screen, hold.view, EventKind::call));
    }
    if (!holders.empty()) break;
  }
  return holders;
}

}  // namespace

std::vector<Event> schedule(const Callback& callback, const LiveObjects& live_objects,
                            const Screen& screen, bool solves_arguments, Random& random) {
  const std::vector<Selector> holders = holders_of(callback, live_objects, screen);
  const auto any_holder = [&] {
    return holders.empty() ? std::nullopt : std::optional(random.pick(holders));
  };
  std::vector<Event> calls;
  const auto add = [&](const PathInput& input, bool is_first, std::optional<Selector> target) {
    calls.push_back(call_of(callback, input, is_first, random));
    calls.back().target = std::move(target);
  };
  for (const Selector& holder : holders) add({}, calls.empty(), holder);
  for (const PathInput& input : callback.inputs) {
    if (solves_arguments) add(input, random.chance(0.5), any_holder());
  }
  const bool has_parameters = !callback.descriptor.starts_with("()");
  const auto objects = live_objects.objects.find(callback.class_name);
  const int choices = has_parameters || objects == live_objects.objects.end()
                          ? max_choices
                          : std::min(objects->second, max_choices);
  for (int choice = 0; choice < choices; ++choice) add({}, choice == 0, any_holder());
  return calls;
}

}  // namespace capuchin
