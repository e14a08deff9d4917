#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace capuchin {

// Tells the app's own classes from those of the libraries in its APK. Names are dotted.
struct AppCode {
  std::vector<std::string> packages;  // each with its subpackages
  bool all_code = false;              // they cannot be told apart, so every class counts

  bool owns(std::string_view class_name) const;
};

struct AppNames {
  std::string package;                  // the manifest's
  std::vector<std::string> main;        // the classes of the launchers and the Application
  std::vector<std::string> components;  // the classes of all components
};

AppCode find_app_code(const AppNames& names, std::span<const std::string> classes);

// Whether it belongs to one of the widespread libraries that add components to a manifest.
bool is_library_class(std::string_view class_name);

// Whether the build wrote it: R, R$id, BuildConfig and the like.
bool is_generated_class(std::string_view class_name);

// A class's or a method's name without the numbers that a compiler gives to lambdas and anonymous
// classes: "Main$" of "Main$2", and "lambda$onCreate$" of "lambda$onCreate$7".
std::string without_numbering(std::string_view name);

// "org.example" of "org.example.Main".
std::string_view package_of(std::string_view name);

// The file that a class is likeliest to come from: "Outer.java" for "org.example.Outer$Inner".
std::string usual_source_file(std::string_view class_name);

// "Outer$Inner" of "org.example.Outer$Inner".
std::string_view simple_name(std::string_view class_name);

}  // namespace capuchin
