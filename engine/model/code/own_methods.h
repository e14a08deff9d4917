#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace capuchin {

// Ranges of numbers, each with both its ends.
struct Spans {
  struct Span {
    std::uint32_t first = 0;
    std::uint32_t last = 0;

    bool operator==(const Span&) const = default;
  };

  bool contains(std::uint32_t number) const;
  bool operator==(const Spans&) const = default;

  std::vector<Span> all;
};

// A method that is the app's own. Where R8 has merged classes, only a part of it may be.
struct OwnMethod {
  std::string name;
  std::string descriptor;
  Spans addresses;
  Spans lines;  // as a stack shows them

  bool operator==(const OwnMethod&) const = default;
};

// The app's own code among obfuscated classes, by the names in the APK.
struct OwnMethods {
  // Null if no part of it is the app's.
  const OwnMethod* find(std::string_view class_name, std::string_view name,
                        std::string_view descriptor) const;
  // A stack frame has no descriptor. Its line is 0 if it is unknown.
  bool has_frame(std::string_view class_name, std::string_view name, int line) const;

  bool operator==(const OwnMethods&) const = default;

  std::map<std::string, std::vector<OwnMethod>, std::less<>> by_class;
  bool has_source_lines = true;  // R8 puts numbers of its own in their place
};

std::string encode(const OwnMethods& methods);
// Throws BadInput.
OwnMethods decode_own_methods(std::string_view bytes);

}  // namespace capuchin
