#pragma once

#include <map>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "dex/code/code.h"
#include "dex/hierarchy.h"
#include "symbolic/expr.h"

namespace capuchin::symbolic {

using Method = const dex::MethodDef*;

// An app's code, for one thread. Android's own classes are known to it by their names alone.
class Program {
 public:
  // The bytes of the dex files must outlive it. Throws BadInput if they are damaged.
  explicit Program(std::span<const ByteView> images);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program() = default;

  const dex::Hierarchy& hierarchy() const { return hierarchy_; }

  // The app's method that a call runs on an object of the reference's class. Null if it is
  // Android's.
  Method find(dex::MemberRef method) const;
  // Null if it has none, or none that Android would accept.
  const dex::Code* code_of(Method method);
  // What a static field is given as its class is initialised, if that is a plain constant.
  std::optional<Constant> initial_value(const dex::MemberRef& field);
  // The app's class and its superclasses, then the first of Android's.
  std::vector<std::string_view> lineage_of(std::string_view type) const;

 private:
  class AssumedPlatform : public dex::ClassSource {
   public:
    std::optional<dex::ClassHeader> header(std::string_view type) const override;
    std::optional<std::uint32_t> member_access(const dex::MemberRef& /*member*/) const override {
      return std::nullopt;
    }
  };

  using Constants = std::map<std::string_view, Constant>;

  Constants constants_of(const dex::ClassDef& owner);

  std::vector<dex::DexFile> files_;
  AssumedPlatform platform_;
  dex::Hierarchy hierarchy_;
  std::unordered_map<Method, std::optional<dex::Code>> code_;
  std::map<std::string_view, Constants> constants_;  // by class
};

// Whether it belongs to one of the widespread libraries.
bool is_library_type(std::string_view descriptor);

}  // namespace capuchin::symbolic
