#include "translate/emit/class_writer.h"

#include <utility>

#include "dex/access.h"
#include "translate/emit/annotations.h"
#include "translate/emit/method_writer.h"
#include "translate/passes/static_values.h"

namespace capuchin::translate {
namespace {

namespace access = dex::access;

constexpr std::uint32_t magic = 0xcafebabe;
// The first to have default methods, and the last to let any method of a class write its final
// fields, as Android does.
constexpr int java_8_version = 52;
constexpr std::uint32_t modern_super_calls = 0x20;

class ClassWriter {
 public:
  ClassWriter(const dex::ClassDef& definition, const dex::Hierarchy& hierarchy)
      : definition_(definition),
        context_{definition, hierarchy, pool_},
        annotations_(dex::read_annotations(*definition.file, definition.annotations_offset)) {
    if ((definition.access & access::is_annotation) != 0) ensure_retention(annotations_);
  }

  std::string write(ClassForm& form, const Nesting& nesting) {
    const bool is_interface = (definition_.access & access::is_interface) != 0;
    Output body;
    body.u16(definition_.access | (is_interface ? access::is_abstract : modern_super_calls))
        .u16(pool_.type(definition_.type))
        .u16(definition_.superclass.empty() ? 0 : pool_.type(definition_.superclass))
        .count(form.interfaces.size());
    for (const std::string_view type : form.interfaces) body.u16(pool_.type(type));

    // Reflection on Android lists instance fields first.
    for (const std::uint32_t group : {0U, access::is_static}) {
      for (std::size_t index = 0; index < form.field_flags.size(); ++index) {
        const std::uint32_t flags = form.field_flags[index];
        if ((flags & access::is_static) == group) add_field(definition_.fields[index], flags);
      }
    }
    for (MethodForm& method : form.methods) add_method(method);
    body.append(fields_.output()).append(methods_.output()).append(attributes(nesting).output());
    return Output().u32(magic).u32(java_8_version).append(pool_.output()).append(body).bytes();
  }

 private:
  void add_member(Table& members, std::uint32_t flags, const dex::MemberRef& member,
                  const Table& attributes) {
    members.add()
        .u16(flags)
        .u16(pool_.text(member.name))
        .u16(pool_.text(member.descriptor))
        .append(attributes.output());
  }

  void add_field(const dex::FieldDef& field, std::uint32_t flags) {
    Table attributes;
    if (has_constant_value(field)) {
      const dex::Value& value = *field.initial_value;
      const ConstantPool::Index constant =
          value.primitive() == 0 ? pool_.string(value.text)
                                 : pool_.number(kind_of(value.primitive()), value.bits);
      pool_.add_attribute(attributes, "ConstantValue", Output().u16(constant));
    }
    add_common_attributes(pool_, attributes,
                          dex::read_annotations(*definition_.file, field.annotations_offset));
    add_member(fields_, flags, field.ref, attributes);
  }

  // Dex code takes its own lock. The flag would take it twice, so it is set only where it counts:
  // in the default serialVersionUID.
  std::uint32_t flags_of(const dex::MethodDef& method) const {
    if ((method.access & access::is_native) != 0) return method.access;
    const bool shows_lock =
        (method.access & access::is_declared_synchronized) != 0 &&
        context_.hierarchy.is_subtype(definition_.type, "Ljava/io/Serializable;");
    return (method.access & ~access::is_synchronized) | (shows_lock ? access::is_synchronized : 0);
  }

  WrittenMethod write_code(MethodForm& method) {
    try {
      if (method.code) {
        return write_method(context_, *std::exchange(method.code, std::nullopt),
                            fmt::format("capuchin$part${}$", methods_.size()));
      }
    } catch (const dex::InvalidCode& error) {
      method.failure = error.what();
    } catch (const DoesNotFit& error) {
      method.failure = error.what();
    }
    return write_failing_method(pool_, method.definition, method.failure);
  }

  void add_method(MethodForm& method) {
    Table attributes;
    if (method.code || !method.failure.empty()) {
      const WrittenMethod written = write_code(method);
      pool_.add_attribute(attributes, "Code", written.code);
      for (const MethodPart& part : written.parts) {
        Table of_part;
        pool_.add_attribute(of_part, "Code", part.code);
        add_member(methods_, access::is_private | access::is_static | access::is_synthetic,
                   {.name = part.name, .descriptor = part.descriptor}, of_part);
      }
    }
    add_method_attributes(pool_, attributes, definition_, annotations_, method.definition);
    add_member(methods_, flags_of(method.definition), method.definition.ref, attributes);
  }

  Table attributes(const Nesting& nesting) {
    Table table;
    if (!definition_.source_file.empty()) {
      pool_.add_attribute(table, "SourceFile", Output().u16(pool_.text(definition_.source_file)));
    }
    add_common_attributes(pool_, table, annotations_);
    nesting.add_attributes(pool_, table, definition_.type);
    if (pool_.bootstrap_methods().size() > 0) {
      pool_.add_attribute(table, "BootstrapMethods", pool_.bootstrap_methods().output());
    }
    return table;
  }

  const dex::ClassDef& definition_;
  ConstantPool pool_;
  ClassContext context_;
  dex::Annotations annotations_;
  Table fields_;
  Table methods_;
};

}  // namespace

std::string write_class(ClassForm& form, const dex::Hierarchy& hierarchy, const Nesting& nesting) {
  return ClassWriter(form.definition, hierarchy).write(form, nesting);
}

}  // namespace capuchin::translate
