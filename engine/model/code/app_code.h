#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace capuchin {

struct OwnMethods;
struct StackFrame;

// Tells the app's own classes from those of the libraries in its APK. Names are dotted.
struct AppCode {
  std::vector<std::string> packages;  // each with its subpackages
  bool all_code = false;              // they cannot be told apart, so every class counts
  // Where obfuscation has mixed them: what is taken for the app's. It then stands for `packages`.
  std::shared_ptr<const OwnMethods> estimate;
  // What version 0.1 took for the app's, if that may differ. The ids that it gave depend on it.
  std::shared_ptr<const AppCode> former;

  // Whether any of the class's code is the app's.
  bool owns(std::string_view class_name) const;
  bool owns_frame(const StackFrame& frame) const;
  // Whether its names are an obfuscator's, and so differ in each build.
  bool is_mixed() const { return all_code || estimate != nullptr; }
};

struct AppNames {
  std::string package;                  // the manifest's
  std::vector<std::string> main;        // the classes of the launchers and the Application
  std::vector<std::string> components;  // the classes of all components
};

// By names alone, as version 0.1 did. `ownership` goes on from there.
AppCode find_app_code(const AppNames& names, std::span<const std::string> classes);

// Whether it belongs to one of the widespread libraries that add components to a manifest.
bool is_library_class(std::string_view class_name);

// Whether a class or a package is `package`, or lies in it or in one of its subpackages.
bool lies_in(std::string_view name, std::string_view package);

// R8 and ProGuard move classes to packages such as "", "o", "a.b" and "x0".
bool is_obfuscated_package(std::string_view package);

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
