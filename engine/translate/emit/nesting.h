#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "dex/hierarchy.h"
#include "translate/classfile/constant_pool.h"

namespace capuchin::translate {

// Which of an app's classes lie in which. The JVM wants the inner and the outer class to agree, and
// R8 may keep only the inner one's word, so that is what both are told.
class Nesting {
 public:
  explicit Nesting(const dex::Hierarchy& hierarchy);

  // InnerClasses and EnclosingMethod.
  void add_attributes(ConstantPool& pool, Table& attributes, std::string_view type) const;

 private:
  struct Inner {
    std::string_view outer;
    std::optional<dex::MemberRef> method;
    std::optional<std::string_view> name;  // None when it is anonymous.
    std::int64_t access = 0;

    bool is_member() const { return name && !method; }
  };

  void add_entry(ConstantPool& pool, Table& entries, std::string_view type) const;

  dex::TextMap<Inner> inner_;
  dex::TextMap<std::vector<std::string_view>> inside_;
};

}  // namespace capuchin::translate
