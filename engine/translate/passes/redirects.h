#pragma once

#include <map>
#include <string>
#include <string_view>

#include "dex/code/code.h"
#include "dex/hierarchy.h"

namespace capuchin::translate {

// Turns calls of some platform methods into static calls of others, with the receiver first.
class Redirects {
 public:
  // Each line is a `#` comment, or like `java/lang/System.exit(I)V capuchin/jvm/Exits.exit`.
  explicit Redirects(std::string_view text);

  // The code then points into this object.
  void apply(dex::Code& code, const dex::Hierarchy& hierarchy) const;

 private:
  struct Rule {
    std::string owner;
    std::string descriptor;
    std::string descriptor_with_receiver;
    std::string new_owner;
    std::string new_name;
  };

  void apply(dex::Instruction& call, const dex::Hierarchy& hierarchy) const;

  std::multimap<std::string, Rule, std::less<>> by_name_;
};

}  // namespace capuchin::translate
