#include "model/code/generated_code.h"

#include <algorithm>
#include <initializer_list>

#include "model/code/app_code.h"

namespace capuchin {
namespace {

using Words = std::initializer_list<std::string_view>;

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool starts_with_any(std::string_view text, Words words) {
  return std::ranges::any_of(words, [text](auto word) { return text.starts_with(word); });
}

bool ends_with_any(std::string_view text, Words words) {
  return std::ranges::any_of(words, [text](auto word) { return text.ends_with(word); });
}

bool contains_any(std::string_view text, Words words) {
  return std::ranges::any_of(words, [text](auto word) { return contains(text, word); });
}

bool is_any(std::string_view text, Words words) { return std::ranges::count(words, text) > 0; }

// An obfuscator calls classes "R" and "BR" too, but only in its own packages.
bool is_of_the_build(std::string_view package, std::string_view outer) {
  const bool is_binding = simple_name(package) == "databinding" && contains(outer, "Binding");
  return is_binding || package.ends_with(".generated.callback") ||
         package.ends_with(".generated.resources") ||
         is_any(outer, {"DataBinderMapperImpl", "DataBindingTriggerClass"}) ||
         (is_any(outer, {"R", "BR", "BuildConfig"}) && !is_obfuscated_package(package));
}

// Lambdas of D8 and R8 only pass a call on. A class of Kotlin's or of Compose's that holds the
// body of a lambda is not among these.
bool is_of_a_compiler(std::string_view name) {
  return contains_any(name, {"$$ExternalSynthetic", "$$InternalSynthetic", "$$Lambda$", "$sam$"}) ||
         name.starts_with("LiveLiterals$") ||
         ends_with_any(name, {"$WhenMappings", "$EntriesMappings", "$$serializer", "$Creator",
                              "$Stub", "$Stub$Proxy"});
}

// Dagger and Hilt, Room, AutoValue, Butter Knife and Glide.
bool is_of_a_processor(std::string_view name, std::string_view outer) {
  const bool provides = contains_any(outer, {"_Provide", "Module_"}) && outer.ends_with("Factory");
  const bool is_component = outer.starts_with("Dagger") && contains(outer, "Component");
  return provides || is_component || starts_with_any(name, {"Hilt_", "HiltWrapper_"}) ||
         contains_any(name, {"_HiltComponents", "_HiltModule", "AutoValue_", "$$ViewBinder"}) ||
         ends_with_any(outer, {"_Factory", "_MembersInjector", "_AssistedFactory", "_Impl",
                               "_GeneratedInjector", "_ComponentTreeDeps", "_ViewBinding"}) ||
         is_any(outer, {"GlideApp", "GlideOptions", "GlideRequest", "GlideRequests"});
}

// Moshi's adapters, and Navigation's Safe Args.
bool is_named_after_another(std::string_view outer_class, const HasClass& has_class) {
  const auto without = [outer_class](std::string_view ending) {
    return outer_class.ends_with(ending) ? outer_class.substr(0, outer_class.size() - ending.size())
                                         : std::string_view();
  };
  const auto is_destination = [&](std::string_view name) {
    return ends_with_any(name, {"Fragment", "Activity", "Dialog"}) && has_class(name);
  };
  return (!without("JsonAdapter").empty() && has_class(without("JsonAdapter"))) ||
         is_destination(without("Directions")) || is_destination(without("Args"));
}

}  // namespace

bool is_generated_class(std::string_view class_name, const HasClass& has_class) {
  const std::string_view name = simple_name(class_name);
  const std::string_view outer = name.substr(0, name.find('$', 1));
  const std::string_view outer_class =
      class_name.substr(0, class_name.size() - name.size() + outer.size());
  return is_of_the_build(package_of(class_name), outer) || is_of_a_compiler(name) ||
         is_of_a_processor(name, outer) ||
         (has_class && is_named_after_another(outer_class, has_class));
}

bool is_generated_method(std::string_view class_name, std::string_view name,
                         std::string_view descriptor) {
  const bool holds_lambdas = simple_name(class_name).starts_with("ComposableSingletons$") &&
                             std::ranges::count(simple_name(class_name), '$') == 1;
  return starts_with_any(name, {"access$", "$r8$", "-$$Nest$", "write$Self", "$jacocoInit"}) ||
         name == "$values" || contains(descriptor, "/SerializationConstructorMarker;") ||
         (holds_lambdas && starts_with_any(name, {"<", "getLambda"}));
}

}  // namespace capuchin
