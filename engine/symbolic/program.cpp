#include "symbolic/program.h"

#include <algorithm>

#include "dex/access.h"
#include "dex/descriptor.h"
#include "dex/files.h"
#include "model/code/app_code.h"

namespace capuchin::symbolic {
namespace {

// A damaged file may make a class its own ancestor.
constexpr std::size_t max_lineage = 64;

Constant number_of(std::int64_t bits, char type) {
  return dex::is_wide(type) ? Constant(bits) : Constant(static_cast<std::int32_t>(bits));
}

}  // namespace

bool is_library_type(std::string_view descriptor) {
  return is_library_class(dex::java_name(descriptor));
}

std::optional<dex::ClassHeader> Program::AssumedPlatform::header(std::string_view type) const {
  const bool is_bundled = type.starts_with("Landroid/support/") ||
                          type.starts_with("Landroid/arch/") ||
                          type.starts_with("Landroid/databinding/");
  if (type.starts_with("Ljava/") || (type.starts_with("Landroid/") && !is_bundled))
    return dex::ClassHeader();
  return std::nullopt;
}

Program::Program(std::span<const ByteView> images)
    : files_(dex::read_files(images)), hierarchy_(files_, platform_) {}

std::vector<std::string_view> Program::lineage_of(std::string_view type) const {
  std::vector<std::string_view> lineage{type};
  for (const dex::ClassDef* each = nullptr;
       lineage.size() < max_lineage && (each = hierarchy_.app_class(lineage.back())) != nullptr;)
    lineage.push_back(each->superclass);
  return lineage;
}

Method Program::find(dex::MemberRef method) const {
  const dex::ClassDef* owner = nullptr;
  for (std::size_t depth = 0;
       depth < max_lineage && (owner = hierarchy_.app_class(method.owner)) != nullptr; ++depth) {
    const auto found = std::ranges::find(owner->methods, method, &dex::MethodDef::ref);
    if (found != owner->methods.end()) return &*found;
    method.owner = owner->superclass;
  }
  return nullptr;
}

const dex::Code* Program::code_of(Method method) {
  if (method == nullptr || method->code_offset == 0) return nullptr;
  const auto [entry, is_new] = code_.try_emplace(method);
  try {
    if (is_new)
      entry->second =
          dex::read_code(*hierarchy_.app_class(method->ref.owner)->file, *method, hierarchy_);
  } catch (const dex::InvalidCode&) {
    return nullptr;  // the translator has listed it under the limits
  }
  const std::optional<dex::Code>& code = entry->second;
  return code ? &*code : nullptr;
}

// A number that can change tells little, but a text that can is mostly a constant all the same.
Program::Constants Program::constants_of(const dex::ClassDef& owner) {
  Constants constants;
  for (const dex::FieldDef& field : owner.fields) {
    if (!field.initial_value) continue;
    const dex::Value& value = *field.initial_value;
    if (value.kind == dex::Value::Kind::string)
      constants[field.ref.name] = dex::to_utf8(value.text);
    if (value.primitive() != 0 && value.bits != 0 && (field.access & dex::access::is_final) != 0)
      constants[field.ref.name] = number_of(value.bits, value.primitive());
  }
  const dex::Code* code = code_of(find({owner.type, "<clinit>", "()V"}));
  if (code == nullptr) return constants;
  std::map<dex::Register, std::string_view> texts;
  for (const dex::Instruction& each : code->blocks[code->layout.front()].instructions) {
    if (each.result) texts.erase(*each.result);
    if (each.op == dex::Op::const_string && each.result) texts[*each.result] = each.text;
    if (each.op == dex::Op::static_put && each.member.owner == owner.type &&
        texts.contains(each.operands.front()))
      constants[each.member.name] = dex::to_utf8(texts[each.operands.front()]);
  }
  return constants;
}

std::optional<Constant> Program::initial_value(const dex::MemberRef& field) {
  const dex::ClassDef* owner = hierarchy_.app_class(field.owner);
  if (owner == nullptr) return std::nullopt;
  if (!constants_.contains(owner->type)) constants_[owner->type] = constants_of(*owner);
  const Constants& known = constants_[owner->type];
  const auto found = known.find(field.name);
  return found == known.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace capuchin::symbolic
