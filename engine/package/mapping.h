#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/file.h"
#include "model/crash.h"

namespace capuchin {

// The mapping.txt of R8 or ProGuard, which tells what they renamed and inlined.
class Mapping {
 public:
  // One line of the file: a method, or a stretch of one.
  struct Stretch {
    int first = -1;  // the lines in the APK; -1 for all
    int last = -1;
    int original_first = -1;  // -1 if they were kept
    int original_last = -1;
    std::string_view class_name;
    std::string_view method;
    bool synthesized = false;
    bool is_outline = false;
    std::map<int, int> outline_positions;  // of a call to an outline: from its lines to ours
    std::size_t frames_of_null_check = 0;  // inlined ones that a null receiver never reached
  };

  // The stretches of a class's methods, by their names in the APK.
  using Methods = std::map<std::string_view, std::vector<Stretch>>;

  // Throws BadInput.
  explicit Mapping(const std::filesystem::path& path);

  // Names the build that wrote it. May be empty.
  std::string_view id() const { return id_; }
  bool knows(std::string_view class_name) const { return classes_.contains(class_name); }
  std::string_view original_class(std::string_view class_name) const;
  Methods methods_of(std::string_view class_name) const;

  // The original names of a class's fields, by their names in the APK. Several may share one.
  std::multimap<std::string_view, std::string_view> fields_of(std::string_view class_name) const;

  // The frames in the source that one frame stands for, innermost first. Never empty.
  std::vector<StackFrame> origins_of(const StackFrame& frame, const Methods& methods) const;

  Crash retraced(Crash crash) const;

 private:
  struct Class {
    std::string_view original;
    std::string_view members;
  };

  StackFrame frame_at(std::string_view class_name, std::string_view method, int line) const;
  std::vector<StackFrame> retraced_frames(const Thrown& thrown) const;

  MappedFile file_;
  std::string_view id_;
  std::unordered_map<std::string_view, Class> classes_;
  std::unordered_map<std::string_view, std::string> source_files_;  // by original class
};

}  // namespace capuchin
