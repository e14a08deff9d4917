#include "model/code/app_code.h"

#include <algorithm>
#include <array>
#include <set>

#include "model/code/own_methods.h"
#include "model/crash.h"

namespace capuchin {
namespace {

// Climbs from "org.example.app.ui" to "org.example.app" if another component lies under that.
// Two segments, such as "com.github", name a host more often than an app.
std::string_view root_package(std::string_view main_class, const AppNames& names) {
  std::string_view root = package_of(main_class);
  for (std::string_view outer = package_of(root); std::ranges::count(outer, '.') >= 2;
       outer = package_of(outer)) {
    const auto widens = [&](std::string_view name) {
      return lies_in(name, outer) && !lies_in(name, root) && !is_library_class(name);
    };
    if (widens(names.package) || std::ranges::any_of(names.components, widens)) root = outer;
  }
  return root;
}

// R, R$id and BuildConfig. An obfuscator calls classes "R" too, but only in its own packages.
bool holds_only_constants(std::string_view class_name) {
  const std::string_view name = simple_name(class_name);
  return (name == "R" || name.starts_with("R$") || name == "BuildConfig") &&
         !is_obfuscated_package(package_of(class_name));
}

bool looks_mixed(const AppCode& code, std::span<const std::string> classes) {
  std::size_t own = 0;
  std::size_t obfuscated = 0;
  for (const std::string& name : classes) {
    if (holds_only_constants(name)) continue;
    if (code.owns(name)) {
      ++own;
    } else if (is_obfuscated_package(package_of(name))) {
      ++obfuscated;
    }
  }
  // A few such classes come with any library that was itself obfuscated.
  return own == 0 || (obfuscated >= 10 && obfuscated * 10 >= classes.size());
}

}  // namespace

bool AppCode::owns(std::string_view class_name) const {
  if (estimate) return estimate->by_class.contains(class_name);
  return all_code || std::ranges::any_of(packages, [&](const std::string& package) {
           return lies_in(class_name, package);
         });
}

bool AppCode::owns_frame(const StackFrame& frame) const {
  if (!frame.in_apk) return false;
  return estimate ? estimate->has_frame(frame.class_name, frame.method, frame.line)
                  : owns(frame.class_name);
}

AppCode find_app_code(const AppNames& names, std::span<const std::string> classes) {
  std::set<std::string_view> roots{names.package};
  for (const std::string& name : names.main) {
    if (!is_library_class(name)) roots.insert(root_package(name, names));
  }
  AppCode code;
  for (const std::string_view root : roots) {  // a package sorts before its subpackages
    const bool has_code = std::ranges::any_of(classes, [&](const std::string& name) {
      return lies_in(name, root) && !holds_only_constants(name);
    });
    if (has_code && !code.owns(root)) code.packages.emplace_back(root);
  }
  code.all_code = looks_mixed(code, classes);
  return code;
}

bool is_library_class(std::string_view class_name) {
  constexpr auto libraries = std::to_array<std::string_view>(
      {"android", "androidx", "com.facebook", "com.google.ads", "com.google.android.gms",
       "com.google.android.play", "com.google.firebase", "com.squareup.leakcanary", "io.flutter",
       "kotlin", "kotlinx", "leakcanary", "org.acra"});
  return std::ranges::any_of(
      libraries, [&](std::string_view library) { return lies_in(class_name, library); });
}

bool lies_in(std::string_view name, std::string_view package) {
  return name.starts_with(package) &&
         (name.size() == package.size() || name[package.size()] == '.');
}

bool is_obfuscated_package(std::string_view package) {
  for (; !package.empty(); package = package_of(package)) {
    if (simple_name(package).size() > 2) return false;
  }
  return true;
}

std::string without_numbering(std::string_view name) {
  const auto is_digit = [name](std::size_t at) {
    return at < name.size() && name[at] >= '0' && name[at] <= '9';
  };
  std::string plain;
  for (std::size_t at = 0; at < name.size(); ++at) {
    // Kotlin writes "lambda-3", and "lambda$-1234" for a composable.
    const bool starts_number = (name[at] == '$' || name[at] == '-') && is_digit(at + 1);
    if (!starts_number) {
      plain += name[at];
      continue;
    }
    if (!plain.ends_with('$')) plain += '$';
    while (is_digit(at + 1)) ++at;
  }
  return plain;
}

std::string_view package_of(std::string_view name) {
  const std::size_t dot = name.rfind('.');
  return dot == std::string_view::npos ? std::string_view() : name.substr(0, dot);
}

std::string usual_source_file(std::string_view class_name) {
  constexpr std::string_view holder_of_lambdas = "ComposableSingletons$";
  std::string_view name = simple_name(class_name);
  if (name.starts_with(holder_of_lambdas)) name.remove_prefix(holder_of_lambdas.size());
  name = name.substr(0, name.find('$', 1));
  // Kotlin puts the functions of Main.kt in the class MainKt.
  if (name.size() > 2 && name.ends_with("Kt"))
    return std::string(name.substr(0, name.size() - 2)) + ".kt";
  return std::string(name) + ".java";
}

std::string_view simple_name(std::string_view class_name) {
  return class_name.substr(class_name.rfind('.') + 1);
}

}  // namespace capuchin
