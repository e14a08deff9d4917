#pragma once

#include <functional>
#include <string_view>

// Code that no person wrote: that of compilers, of the Android Gradle plugin, and of common
// annotation processors. It is known by the names that those tools give it.
namespace capuchin {

// The method of a stack frame in a function that Kotlin has inlined, whose name is lost.
inline constexpr std::string_view inlined_method = "<inlined>";

// Whether the app has a class of this name.
using HasClass = std::function<bool(std::string_view)>;

// People write classes with names such as "DateJsonAdapter" too. Those are generated only if the
// class that they are named after lies beside them, and `has_class` is there to say so.
bool is_generated_class(std::string_view class_name, const HasClass& has_class = {});

// The descriptor may be empty.
bool is_generated_method(std::string_view class_name, std::string_view name,
                         std::string_view descriptor);

}  // namespace capuchin
