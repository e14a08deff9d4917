#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "dex/class_def.h"
#include "dex/containers.h"

namespace capuchin::dex {

struct ClassHeader {
  std::uint32_t access = 0;
  std::string_view superclass;
  Few<std::string_view> interfaces;
};

// Classes that can be looked up by their descriptor.
class ClassSource {
 public:
  virtual ~ClassSource() = default;

  virtual std::optional<ClassHeader> header(std::string_view type) const = 0;
  // The access flags of a field or method, if its owner itself declares it.
  virtual std::optional<std::uint32_t> member_access(const MemberRef& member) const = 0;
};

struct Declaration {
  MemberRef member;
  std::uint32_t access = 0;
};

// An app's classes on top of the platform's. As on Android, the platform's class hides the app's of
// the same name, and the first dex file hides the later ones. Both arguments must outlive it.
class Hierarchy {
 public:
  Hierarchy(std::span<const DexFile> files, const ClassSource& platform);

  // The classes that are not hidden, in the order of the files.
  const std::vector<ClassDef>& app_classes() const { return classes_; }
  const ClassDef* app_class(std::string_view type) const;

  std::optional<ClassHeader> header(std::string_view type) const;

  // Nothing for a class that is missing.
  std::optional<bool> is_interface(std::string_view type) const;

  // True also for the type itself. A missing class has no supertypes.
  bool is_subtype(std::string_view type, std::string_view supertype) const;

  // The field or method that a reference names: in its class, a superclass, or else an interface.
  std::optional<Declaration> resolve(const MemberRef& member) const;

 private:
  std::optional<std::uint32_t> member_access(const MemberRef& member) const;
  template <typename Predicate>
  std::optional<std::string_view> find_supertype(std::string_view type, Predicate matches) const;

  const ClassSource& platform_;
  std::vector<ClassDef> classes_;
  TextMap<std::size_t> index_of_;
};

}  // namespace capuchin::dex
