#pragma once

#include <map>
#include <string>
#include <string_view>

#include "model/events/intent.h"

namespace capuchin {

// Values as text, by where they go. A place starts with "this" or with an argument's number, from
// 1, and goes on through fields, getters and indices: "2", "1.getItemId()", "this.items.[0]". The
// value of an argument that is an object is its class. "2?" with the value "false" makes it null.
using Bindings = std::map<std::string, std::string>;

constexpr std::string_view receiver_place = "this";

// A call of one of the app's callbacks that does not come from Android.
struct Call {
  std::string class_name;
  std::string method;
  std::string descriptor;
  Bindings values;
  Intent intent;         // for an argument of that type
  int choice = 0;        // among the live objects that would do
  bool guessed = false;  // some value is one that the app's code does not ask for

  bool operator==(const Call&) const = default;
};

// Android calls it to make a component or a fragment ready, before any other callback.
bool is_initialiser(std::string_view method);

// Android calls it only at its turn in the life of a component or a fragment.
bool is_of_life_cycle(std::string_view method);

}  // namespace capuchin
