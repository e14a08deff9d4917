#include "translate/passes/statics.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "dex/access.h"
#include "dex/descriptor.h"
#include "translate/passes/static_values.h"

namespace capuchin::translate {
namespace {

namespace access = dex::access;
using dex::Op;

constexpr dex::MemberRef ensure{"Lcapuchin/jvm/Statics;", "ensure", "(I)V"};
constexpr std::uint32_t hidden = access::is_private | access::is_static | access::is_synthetic;

bool is_static(const dex::FieldDef& field) { return (field.access & access::is_static) != 0; }

bool is_initialiser(const dex::MethodDef& method) { return method.ref.name == "<clinit>"; }

bool looks_constant(const dex::FieldDef& field) {
  return (field.access & access::is_final) != 0 && has_constant_value(field);
}

bool has_state(const dex::ClassDef& definition) {
  return std::ranges::any_of(definition.methods, is_initialiser) ||
         std::ranges::any_of(definition.fields, [](const dex::FieldDef& field) {
           return is_static(field) && !looks_constant(field);
         });
}

// Only a class's own code may write its final fields.
std::vector<std::string_view> names_written_by(const ClassForm& form) {
  std::vector<std::string_view> names;
  for (const MethodForm& method : form.methods) {
    if (!method.code) continue;
    for (const dex::Block& block : method.code->blocks) {
      for (const dex::Instruction& each : block.instructions) {
        if (each.op == Op::static_put && each.member.owner == form.definition.type) {
          names.push_back(each.member.name);
        }
      }
    }
  }
  std::ranges::sort(names);
  return names;
}

dex::Instruction value_at_load(const dex::FieldDef& field, dex::Register result) {
  const bool has_value = has_constant_value(field);
  if (has_value && field.initial_value->kind == dex::Value::Kind::string) {
    return {.op = Op::const_string, .result = result, .text = field.initial_value->text};
  }
  const bool wide = field.ref.descriptor == "J" || field.ref.descriptor == "D";
  return {.op = Op::constant,
          .type = wide ? 'J' : 'I',
          .result = result,
          .literal = has_value ? field.initial_value->bits : 0};
}

// The compiler would fold a final field into the code that reads it. `transient` takes the flag's
// place, and reflection turns it back.
std::uint32_t without_final(std::uint32_t flags) {
  const bool was_final = (flags & access::is_final) != 0;
  return (flags & ~(access::is_final | access::is_transient)) |
         (was_final ? access::is_transient : 0);
}

void add_reset(ClassForm& form) {
  const std::vector<std::string_view> written = names_written_by(form);
  MethodForm reset = empty_method({{form.definition.type, "capuchin$reset", "()V"}, hidden});
  const dex::Register value = reset.code->new_register();
  reset.code->new_register();  // the upper half of a wide value
  dex::Few<dex::Instruction> stores;
  for (std::size_t index = 0; index < form.field_flags.size(); ++index) {
    const dex::FieldDef& field = form.definition.fields[index];
    if (!is_static(field)) continue;
    if (looks_constant(field) && !std::ranges::binary_search(written, field.ref.name)) continue;
    form.field_flags[index] = without_final(field.access);
    stores.push_back(value_at_load(field, value));
    stores.push_back({.op = Op::static_put, .operands = {value}, .member = field.ref});
  }
  reset.code->blocks.front().prepend(std::move(stores));
  form.methods.push_back(std::move(reset));
}

void move_initialiser(ClassForm& form) {
  MethodForm& initialiser = initialiser_of(form);
  const dex::MethodDef original = initialiser.definition;
  initialiser.definition.ref.name = "capuchin$clinit";
  initialiser.definition.access = hidden;
  // Whether there is one counts in the default serialVersionUID.
  if (original.code_offset != 0) form.methods.push_back(empty_method(original));
}

dex::Few<dex::Instruction> guard(std::uint32_t number, dex::Register scratch,
                                 const dex::Instruction& guarded) {
  return {{.op = Op::constant, .type = 'I', .result = scratch, .literal = number},
          {.op = Op::invoke_static,
           .operands = {scratch},
           .member = ensure,
           .handlers = guarded.handlers,
           .address = guarded.address,
           .line = guarded.line}};
}

}  // namespace

RepeatableStatics::RepeatableStatics(const dex::Hierarchy& hierarchy) : hierarchy_(hierarchy) {
  // A class may come before its superclass, in another dex file.
  for (std::size_t before = 1; std::exchange(before, numbered_.size()) != numbered_.size();) {
    for (const dex::ClassDef& definition : hierarchy.app_classes()) {
      if (numbers_.contains(definition.type)) continue;
      if (!has_state(definition) && initialised_first(definition).empty()) continue;
      numbers_.emplace(definition.type, numbered_.size());
      numbered_.push_back(&definition);
    }
  }
}

bool RepeatableStatics::has_default_methods_and_state(std::string_view interface) const {
  return numbers_.contains(interface) &&
         std::ranges::any_of(hierarchy_.app_class(interface)->methods, [](const auto& method) {
           return (method.access & (access::is_static | access::is_abstract)) == 0;
         });
}

std::vector<std::string_view> RepeatableStatics::initialised_first(
    const dex::ClassDef& definition) const {
  std::vector<std::string_view> types;
  if ((definition.access & access::is_interface) != 0) return types;
  if (numbers_.contains(definition.superclass)) types.push_back(definition.superclass);
  for (const std::string_view interface : definition.interfaces) {
    if (has_default_methods_and_state(interface)) types.push_back(interface);
  }
  return types;
}

std::optional<std::uint32_t> RepeatableStatics::number_of(std::string_view type) const {
  const auto found = numbers_.find(type);
  return found == numbers_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::uint32_t> RepeatableStatics::number_needed_by(
    const dex::Instruction& instruction) const {
  const Op op = instruction.op;
  if (op == Op::new_instance) return number_of(instruction.text);
  const std::string_view named = instruction.member.owner;
  const bool may_need = op == Op::static_get || op == Op::static_put
                            ? hierarchy_.app_class(named) != nullptr
                            : op == Op::invoke_static && numbers_.contains(named);
  if (!may_need) return std::nullopt;
  const std::optional<dex::Declaration> found = hierarchy_.resolve(instruction.member);
  return found ? number_of(found->member.owner) : std::nullopt;
}

void RepeatableStatics::add_guards(MethodForm& method, const dex::ClassDef& owner) const {
  dex::Code& code = *method.code;
  const dex::Register scratch = code.new_register();
  // Reflection and method handles enter here without a guard of their own. An instance method
  // proves nothing, since its object may have been made without a constructor.
  const bool starts_class =
      (method.definition.access & access::is_static) != 0 || method.definition.ref.name == "<init>";
  const std::optional<std::uint32_t> own = starts_class ? number_of(owner.type) : std::nullopt;
  for (dex::Block& block : code.blocks) {
    dex::Few<std::uint32_t> ensured;
    for (auto each = block.instructions.begin(); each != block.instructions.end(); ++each) {
      const std::optional<std::uint32_t> number = number_needed_by(*each);
      if (!number || number == own || std::ranges::count(ensured, *number) > 0) continue;
      const dex::Few<dex::Instruction> added = guard(*number, scratch, *each);
      each = block.instructions.insert(each, added.begin(), added.end()) + std::ssize(added);
      ensured.push_back(*number);
    }
  }
  if (own && !is_initialiser(method.definition)) {
    code.blocks[code.layout.front()].prepend(guard(*own, scratch, {}));
  }
}

void RepeatableStatics::apply(ClassForm& form) const {
  for (MethodForm& method : form.methods) {
    if (method.code) add_guards(method, form.definition);
  }
  if (!numbers_.contains(form.definition.type)) return;
  add_reset(form);
  move_initialiser(form);
}

std::string RepeatableStatics::table() const {
  std::string lines;
  for (const dex::ClassDef* definition : numbered_) {
    for (const std::string_view type : initialised_first(*definition)) {
      lines += fmt::format("{} ", numbers_.at(type));
    }
    lines += fmt::format(":{}\n", dex::java_name(definition->type));
  }
  return lines;
}

}  // namespace capuchin::translate
