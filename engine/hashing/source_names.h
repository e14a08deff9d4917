#pragma once

#include <map>
#include <string>
#include <string_view>

#include "dex/containers.h"
#include "dex/dex_file.h"
#include "package/mapping.h"

namespace capuchin::hashing {

// The names that classes and members had before R8 renamed them. The views that it is given must
// outlive it, and so must the mapping.
class SourceNames {
 public:
  // Without a mapping, all names stay as they are.
  explicit SourceNames(const Mapping* mapping) : mapping_(mapping) {}

  // "org.example.Main" of "La/b;", and "[[org.example.Main" of "[[La/b;".
  std::string type(std::string_view descriptor) const;
  // A field's or a method's descriptor.
  std::string descriptor(std::string_view descriptor) const;
  // Where several members of a class share one name in the APK, this joins all their names.
  std::string member(const dex::MemberRef& member);

 private:
  using Members = std::map<std::string_view, std::string>;

  struct Class {
    Members fields;
    Members methods;
  };

  Class read_class(std::string_view descriptor) const;

  const Mapping* mapping_;
  dex::TextMap<Class> classes_;
};

}  // namespace capuchin::hashing
