#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dex/hierarchy.h"
#include "translate/class_form.h"

namespace capuchin::translate {

// Makes class initialisation repeatable, so that a new process of the app can reuse the classes,
// and the compiled code, of the one before. The JVM initialises a class only once, so the app's
// code asks capuchin.jvm.Statics to do it, wherever Android would.
class RepeatableStatics {
 public:
  static constexpr std::string_view table_name = "capuchin/statics.txt";

  explicit RepeatableStatics(const dex::Hierarchy& hierarchy);

  // Comes after every pass that adds a use of a static field.
  void apply(ClassForm& form) const;

  // A line for each class that has a number, in their order: the numbers of the classes that are
  // initialised before it, a colon, and its name.
  std::string table() const;

 private:
  bool has_default_methods_and_state(std::string_view interface) const;
  std::vector<std::string_view> initialised_first(const dex::ClassDef& definition) const;
  std::optional<std::uint32_t> number_of(std::string_view type) const;
  std::optional<std::uint32_t> number_needed_by(const dex::Instruction& instruction) const;
  void add_guards(MethodForm& method, const dex::ClassDef& owner) const;

  const dex::Hierarchy& hierarchy_;
  // The classes with static state, and those that inherit some.
  std::vector<const dex::ClassDef*> numbered_;
  dex::TextMap<std::uint32_t> numbers_;
};

}  // namespace capuchin::translate
