#include "translate/passes/static_values.h"

#include "translate/classfile/constant_pool.h"

namespace capuchin::translate {
namespace {

using dex::Op;
using ValueKind = dex::Value::Kind;

dex::Instruction instruction_for(const dex::Value& value) {
  switch (value.kind) {
    case ValueKind::string:
      return {.op = Op::const_string, .text = value.text};
    case ValueKind::type:
      return {.op = Op::const_class, .text = value.text};
    case ValueKind::method_type:
      return {.op = Op::const_method_type, .text = value.text};
    case ValueKind::method_handle:
      return {.op = Op::const_method_handle, .literal = value.bits};
    default:
      throw dex::InvalidCode("a static field's value does not fit its type");
  }
}

}  // namespace

bool has_constant_value(const dex::FieldDef& field) {
  if (!field.initial_value) return false;
  const dex::Value& value = *field.initial_value;
  if (value.kind != ValueKind::string) return value.primitive() == field.ref.descriptor.front();
  return field.ref.descriptor == "Ljava/lang/String;" &&
         value.text.size() <= ConstantPool::longest_text;
}

std::vector<const dex::FieldDef*> fields_set_by_code(const dex::ClassDef& definition) {
  std::vector<const dex::FieldDef*> fields;
  for (const dex::FieldDef& field : definition.fields) {
    if (field.initial_value && field.initial_value->kind != ValueKind::null &&
        !has_constant_value(field)) {
      fields.push_back(&field);
    }
  }
  return fields;
}

void set_initial_values(dex::Code& code, const std::vector<const dex::FieldDef*>& fields) {
  const dex::Register value = code.new_register();
  dex::Block block{.successors = {code.layout.front()}};
  for (const dex::FieldDef* field : fields) {
    block.instructions.push_back(instruction_for(*field->initial_value));
    block.instructions.back().result = value;
    block.instructions.push_back({.op = Op::static_put, .operands = {value}, .member = field->ref});
  }
  code.layout.insert(code.layout.begin(), code.add_block(std::move(block)));
}

}  // namespace capuchin::translate
