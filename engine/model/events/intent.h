#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace capuchin {

// A value in an intent. docs/reference/steps.md lists the types.
struct Extra {
  std::string key;
  std::string type;          // as Java has it: "int", "String[]", "ArrayList<Parcelable>"
  std::string value;         // as text; of an object, its class
  std::vector<Extra> items;  // the elements, a bundle's entries, or an object's fields

  bool operator==(const Extra&) const = default;
};

constexpr auto view_action = "android.intent.action.VIEW";

enum class Recipient : std::uint8_t { activity, service, receiver, provider };

// For a component of the app; or, with none, a broadcast of the system's. What is empty is absent.
struct Intent {
  std::string action;  // for a provider, the method to call
  std::string component;
  std::vector<std::string> categories;
  std::string data;
  std::string type;
  std::vector<Extra> extras;
  int flags = 0;
  Recipient recipient = Recipient::activity;
  bool blank_action = false;  // the action is there, but empty
  // It is sent as it stands. Otherwise the sender adds the text or the file that its action needs.
  bool verbatim = false;
  // It comes from inside the app, on top of the activity in front, since no other app may send it.
  bool forced = false;
  // It is a mutation of a good intent, or none of its component's filters takes it.
  bool malformed = false;

  // Whether it is a link, a share or a broadcast such as a browser, a share sheet or Android sends.
  bool is_well_formed() const;

  bool operator==(const Intent&) const = default;
};

}  // namespace capuchin
