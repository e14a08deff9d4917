#include "translate/emit/annotations.h"

#include <algorithm>

#include "dex/descriptor.h"

namespace capuchin::translate {
namespace {

using ValueKind = dex::Value::Kind;

// No compiler writes the others, and class files have no form for them.
bool can_write(const dex::Value& value) {
  return value.primitive() != 0 || value.kind == ValueKind::string ||
         value.kind == ValueKind::type || value.kind == ValueKind::enum_constant ||
         value.kind == ValueKind::annotation ||
         (value.kind == ValueKind::array && std::ranges::all_of(value.elements, can_write));
}

void write_value(ConstantPool& pool, Output& out, const dex::Value& value);

void write_annotation(ConstantPool& pool, Output& out, const dex::Value& annotation) {
  Table elements;
  for (const dex::Value& element : annotation.elements) {
    if (can_write(element)) write_value(pool, elements.add().u16(pool.text(element.name)), element);
  }
  out.u16(pool.text(annotation.text)).append(elements.output());
}

void write_value(ConstantPool& pool, Output& out, const dex::Value& value) {
  switch (value.kind) {
    case ValueKind::string:
      out.u8('s').u16(pool.text(value.text));
      break;
    case ValueKind::type:
      out.u8('c').u16(pool.text(value.text));
      break;
    case ValueKind::enum_constant:
      out.u8('e').u16(pool.text(value.member.owner)).u16(pool.text(value.member.name));
      break;
    case ValueKind::annotation:
      write_annotation(pool, out.u8('@'), value);
      break;
    case ValueKind::array:
      out.u8('[').count(value.elements.size());
      for (const dex::Value& element : value.elements) write_value(pool, out, element);
      break;
    default:
      out.u8(value.primitive()).u16(pool.number(kind_of(value.primitive()), value.bits));
  }
}

Table visible_annotations(ConstantPool& pool, const dex::Annotations& annotations) {
  Table table;
  for (const auto& [visibility, value] : annotations) {
    if (visibility == dex::Annotation::Visibility::runtime)
      write_annotation(pool, table.add(), value);
  }
  return table;
}

const dex::Value* system_value(const dex::Annotations& annotations, std::string_view type,
                               std::string_view name = "value") {
  const dex::Value* annotation = dex::find_annotation(annotations, type);
  return annotation == nullptr ? nullptr : annotation->element(name);
}

void add_parameter_annotations(ConstantPool& pool, Table& attributes, const dex::DexFile& file,
                               const dex::MethodDef& method) {
  std::vector<dex::Annotations> parameters = dex::read_parameter_annotations(file, method);
  if (parameters.empty()) return;
  // Reflection wants an entry for each parameter. Those that a compiler adds to a constructor, and
  // leaves out here, come first.
  const std::size_t count = dex::Prototype(method.ref.descriptor).parameters.size();
  if (method.ref.name == "<init>" && parameters.size() < count) {
    parameters.insert(parameters.begin(), count - parameters.size(), {});
  }
  parameters.resize(count);
  Output content;
  content.u8(count);
  for (const dex::Annotations& each : parameters) {
    content.append(visible_annotations(pool, each).output());
  }
  pool.add_attribute(attributes, "RuntimeVisibleParameterAnnotations", content);
}

void add_parameter_names(ConstantPool& pool, Table& attributes,
                         const dex::Annotations& annotations) {
  constexpr std::string_view type = "Ldalvik/annotation/MethodParameters;";
  const dex::Value* names = system_value(annotations, type, "names");
  const dex::Value* flags = system_value(annotations, type, "accessFlags");
  if (names == nullptr || flags == nullptr || names->elements.size() != flags->elements.size()) {
    return;
  }
  Output content;
  content.u8(names->elements.size());
  for (std::size_t i = 0; i < names->elements.size(); ++i) {
    const std::string_view name = names->elements[i].text;
    content.u16(name.empty() ? 0 : pool.text(name)).u16(flags->elements[i].bits);
  }
  pool.add_attribute(attributes, "MethodParameters", content);
}

}  // namespace

void add_common_attributes(ConstantPool& pool, Table& attributes,
                           const dex::Annotations& annotations) {
  if (const Table visible = visible_annotations(pool, annotations); visible.size() > 0) {
    pool.add_attribute(attributes, "RuntimeVisibleAnnotations", visible.output());
  }
  if (const dex::Value* pieces = system_value(annotations, "Ldalvik/annotation/Signature;")) {
    std::string signature;
    for (const dex::Value& piece : pieces->elements) {
      if (signature.size() <= ConstantPool::longest_text) signature += piece.text;
    }
    pool.add_attribute(attributes, "Signature", Output().u16(pool.text(signature)));
  }
}

void add_method_attributes(ConstantPool& pool, Table& attributes, const dex::ClassDef& owner,
                           const dex::Annotations& of_owner, const dex::MethodDef& method) {
  const dex::Annotations annotations =
      dex::read_annotations(*owner.file, method.annotations_offset);
  add_common_attributes(pool, attributes, annotations);
  add_parameter_annotations(pool, attributes, *owner.file, method);
  add_parameter_names(pool, attributes, annotations);

  if (const dex::Value* thrown = system_value(annotations, "Ldalvik/annotation/Throws;")) {
    Table types;
    for (const dex::Value& type : thrown->elements) {
      if (type.kind == ValueKind::type) types.add().u16(pool.type(type.text));
    }
    pool.add_attribute(attributes, "Exceptions", types.output());
  }
  const dex::Value* defaults = system_value(of_owner, "Ldalvik/annotation/AnnotationDefault;");
  const dex::Value* own = defaults == nullptr ? nullptr : defaults->element(method.ref.name);
  if (own != nullptr && can_write(*own)) {
    Output content;
    write_value(pool, content, *own);
    pool.add_attribute(attributes, "AnnotationDefault", content);
  }
}

void ensure_retention(dex::Annotations& of_annotation_type) {
  constexpr std::string_view retention = "Ljava/lang/annotation/Retention;";
  if (dex::find_annotation(of_annotation_type, retention) != nullptr) return;
  const dex::Value policy{.kind = ValueKind::enum_constant,
                          .name = "value",
                          .member = {"Ljava/lang/annotation/RetentionPolicy;", "RUNTIME"}};
  of_annotation_type.push_back(
      {dex::Annotation::Visibility::runtime,
       {.kind = ValueKind::annotation, .text = retention, .elements = {policy}}});
}

}  // namespace capuchin::translate
