#pragma once

#include <set>
#include <string>
#include <vector>

#include "model/events/call.h"

namespace capuchin {

// What takes one path through a callback. What it leaves out does not matter to that path.
struct PathInput {
  Bindings values;
  Intent intent;

  bool operator==(const PathInput&) const = default;
};

// A method of the app's that Android, or a library, calls.
struct Callback {
  std::string class_name;
  std::string method;
  std::string descriptor;
  std::string declared_in;           // the class that it overrides; empty for a layout's handler
  std::set<std::string> activities;  // whose code makes its objects
  std::vector<PathInput> inputs;     // those that set nothing in the receiver come first
  std::set<std::string> texts;       // that it looks for in what is typed
  bool exhausted_budget = false;     // so it may have more paths

  bool operator==(const Callback&) const = default;
};

// A field that is given its value by callbacks alone. They are named by their indices.
struct Dependency {
  std::string field;
  std::vector<std::size_t> writers;
  std::vector<std::size_t> readers;

  bool operator==(const Dependency&) const = default;
};

struct CallbackMap {
  std::vector<Callback> callbacks;
  std::vector<Dependency> dependencies;

  bool operator==(const CallbackMap&) const = default;
};

}  // namespace capuchin
