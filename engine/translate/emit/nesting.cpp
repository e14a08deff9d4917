#include "translate/emit/nesting.h"

namespace capuchin::translate {

Nesting::Nesting(const dex::Hierarchy& hierarchy) {
  using ValueKind = dex::Value::Kind;
  for (const dex::ClassDef& definition : hierarchy.app_classes()) {
    const dex::Annotations annotations =
        dex::read_annotations(*definition.file, definition.annotations_offset);
    const auto element = [&](std::string_view type, std::string_view name, ValueKind kind) {
      const dex::Value* annotation = dex::find_annotation(annotations, type);
      const dex::Value* found = annotation == nullptr ? nullptr : annotation->element(name);
      return found != nullptr && found->kind == kind ? found : nullptr;
    };
    constexpr std::string_view inner_class = "Ldalvik/annotation/InnerClass;";
    const dex::Value* access = element(inner_class, "accessFlags", ValueKind::int_value);
    if (access == nullptr) continue;

    Inner inner{.access = access->bits};
    if (const auto* name = element(inner_class, "name", ValueKind::string)) inner.name = name->text;
    if (const auto* outer =
            element("Ldalvik/annotation/EnclosingClass;", "value", ValueKind::type)) {
      inner.outer = outer->text;
    } else if (const auto* method =
                   element("Ldalvik/annotation/EnclosingMethod;", "value", ValueKind::method)) {
      inner.outer = method->member.owner;
      inner.method = method->member;
    }
    // Even getSimpleName would fail on the JVM if the outer class were missing.
    if (inner.outer == definition.type || hierarchy.app_class(inner.outer) == nullptr) {
      inner.outer = {};
    }
    inside_[inner.outer].push_back(definition.type);
    inner_.emplace(definition.type, inner);
  }
}

void Nesting::add_entry(ConstantPool& pool, Table& entries, std::string_view type) const {
  const Inner& inner = inner_.at(type);
  entries.add()
      .u16(pool.type(type))
      .u16(inner.is_member() && !inner.outer.empty() ? pool.type(inner.outer) : 0)
      .u16(inner.name ? pool.text(*inner.name) : 0)
      .u16(inner.access);
}

void Nesting::add_attributes(ConstantPool& pool, Table& attributes, std::string_view type) const {
  Table entries;
  if (const auto found = inner_.find(type); found != inner_.end()) {
    const Inner& inner = found->second;
    add_entry(pool, entries, type);
    if (!inner.is_member() && !inner.outer.empty()) {
      const bool in_method = inner.method && inner.method->name != "<clinit>";
      pool.add_attribute(attributes, "EnclosingMethod",
                         Output()
                             .u16(pool.type(inner.outer))
                             .u16(in_method ? pool.name_and_type(*inner.method) : 0));
    }
  }
  if (const auto found = inside_.find(type); found != inside_.end()) {
    for (const std::string_view each : found->second) add_entry(pool, entries, each);
  }
  if (entries.size() > 0) pool.add_attribute(attributes, "InnerClasses", entries.output());
}

}  // namespace capuchin::translate
