#include "translate/emit/instruction_writer.h"

#include "dex/descriptor.h"
#include "translate/emit/array_data.h"

namespace capuchin::translate {
namespace {

using dex::Op;
using enum Bytecode;

Bytecode family_of_binary(Op op) {
  constexpr std::array families{iadd, isub, imul, idiv, irem,  iand,
                                ior,  ixor, ishl, ishr, iushr, isub};
  return families[static_cast<int>(op) - static_cast<int>(Op::add)];
}

void write_binary(Assembler& out, const dex::Instruction& instruction) {
  const Kind kind = kind_of(instruction.type);
  if (instruction.operands.size() == 1) out.push_int(instruction.literal);
  if (instruction.op == Op::reverse_subtract) out.op(swap, 0);
  out.op(family_of_binary(instruction.op) + kind,
         dex::is_shift(instruction.op) ? -1 : -size_of(kind));
}

void write_conversion(Assembler& out, char from_type, char to_type) {
  if (const std::size_t narrow = std::string_view("BCS").find(to_type); narrow < 3) {
    return out.op(i2b + static_cast<int>(narrow), 0);
  }
  // From i2l on, each of the four kinds has an opcode for each of the three others.
  const int from = static_cast<int>(kind_of(from_type));
  const int to = static_cast<int>(kind_of(to_type));
  out.op(i2l + (3 * from + (to > from ? to - 1 : to)),
         size_of(kind_of(to_type)) - size_of(kind_of(from_type)));
}

void write_comparison(Assembler& out, const dex::Instruction& instruction) {
  if (instruction.type == 'J') return out.op(lcmp, -3);
  const int greater = instruction.op == Op::compare_greater ? 1 : 0;
  instruction.type == 'F' ? out.op(fcmpl + greater, -1) : out.op(dcmpl + greater, -3);
}

std::string_view box_of(char primitive) {
  constexpr std::array<std::string_view, 9> boxes{
      "Ljava/lang/Boolean;",   "Ljava/lang/Byte;",    "Ljava/lang/Short;",
      "Ljava/lang/Character;", "Ljava/lang/Integer;", "Ljava/lang/Long;",
      "Ljava/lang/Float;",     "Ljava/lang/Double;",  "Ljava/lang/Void;"};
  return boxes.at(std::string_view("ZBSCIJFDV").find(primitive));
}

}  // namespace

Assembler::Local InstructionWriter::local(dex::Register where, Kind kind) {
  std::optional<Assembler::Local>& found = locals_[where][static_cast<int>(kind)];
  if (!found) found = out_.new_local(kind);
  return *found;
}

void InstructionWriter::load(dex::Register where, Kind kind) {
  frame_ != nullptr ? frame_->load(where, kind) : out_.load(local(where, kind));
}

void InstructionWriter::store(dex::Register where, Kind kind) {
  frame_ != nullptr ? frame_->store(where, kind) : out_.store(local(where, kind));
}

void InstructionWriter::load(const Use& use) {
  use.constant ? out_.push(use.kind, *use.constant) : load(use.where, use.kind);
}

void InstructionWriter::load_first(const TypedInstruction& typed) {
  if (!typed.first_use_is_on_stack) load(typed.uses[0]);
  // A reference that comes out of the frame's Object[] has lost its type.
  if (frame_ != nullptr && typed.element != 0) {
    const std::string type =
        typed.element == 'L' ? "[Ljava/lang/Object;" : std::string{'[', typed.element};
    out_.op(checkcast, 0, context_.pool.type(type));
  }
}

void InstructionWriter::load_operands(const TypedInstruction& typed) {
  if (!typed.uses.empty()) load_first(typed);
  for (std::size_t i = 1; i < typed.uses.size(); ++i) load(typed.uses[i]);
}

void InstructionWriter::compute(const TypedInstruction& typed) {
  switch (typed.instruction->op) {
    case Op::nop:
    case Op::constant:
    case Op::move:
    case Op::move_exception:
      return;
    case Op::filled_new_array:
      return make_filled_array(typed);
    case Op::fill_array_data:
      return fill_array(typed);
    default:
      load_operands(typed);
      return operate(typed);
  }
}

void InstructionWriter::operate(const TypedInstruction& typed) {
  const dex::Instruction& instruction = *typed.instruction;
  ConstantPool& pool = context_.pool;
  const Kind kind = kind_of(instruction.type);
  switch (instruction.op) {
    case Op::const_string:
      return out_.push_string(instruction.text);
    case Op::const_class:
      return push_class(instruction.text);
    case Op::const_method_handle:
      return out_.push_constant(method_handle(context_.definition.file->method_handle(
          static_cast<std::uint32_t>(instruction.literal))));
    case Op::const_method_type:
      return out_.push_constant(pool.method_type(instruction.text));
    case Op::check_cast:
      return out_.op(checkcast, 0, pool.type(instruction.text));
    case Op::instance_of:
      return out_.op(instance_of, 0, pool.type(instruction.text));
    case Op::array_length:
      return out_.op(arraylength, 0);
    case Op::new_instance:
      return out_.op(new_object, 1, pool.type(instruction.text));
    case Op::new_array:
      return out_.new_array(instruction.text);
    case Op::throw_exception:
      return out_.op(athrow, -1);
    case Op::compare_less:
    case Op::compare_greater:
      return write_comparison(out_, instruction);
    case Op::array_get:
      out_.load_element(typed.element == 0 ? 'I' : typed.element);
      if (typed.element == 0) out_.discard(Kind::int32);
      return;
    case Op::array_put:
      return out_.store_element(typed.element == 0 ? letter_of(typed.uses[2].kind) : typed.element);
    case Op::instance_get:
      return out_.access_field(getfield, instruction.member);
    case Op::instance_put:
      return out_.access_field(putfield, instruction.member);
    case Op::static_get:
      return out_.access_field(getstatic, instruction.member);
    case Op::static_put:
      return out_.access_field(putstatic, instruction.member);
    case Op::negate:
      return out_.op(ineg + kind, 0);
    case Op::bit_not:
      out_.push(kind, -1);
      return out_.op(ixor + kind, -size_of(kind));
    case Op::convert:
      return write_conversion(out_, instruction.type, instruction.converts_to);
    default:
      return dex::is_invoke(instruction.op) ? invoke(instruction) : write_binary(out_, instruction);
  }
}

void InstructionWriter::store_result(const TypedInstruction& typed) {
  const dex::Instruction& instruction = *typed.instruction;
  if (typed.constant_result || instruction.op == Op::move) return copy(typed);
  if (typed.result_stays_on_stack) return;
  if (instruction.result) {
    const Kind kind = typed.result_kinds.first();
    typed.needed_kinds.empty() ? out_.discard(kind) : store(*instruction.result, kind);
  } else if (instruction.op == Op::move_exception || instruction.op == Op::filled_new_array) {
    out_.discard(Kind::reference);
  } else if (dex::is_invoke(instruction.op)) {
    const char result = dex::result_type(instruction.member.descriptor).front();
    if (result != 'V') out_.discard(kind_of(result));
  }
}

// A move or a constant writes the local of each kind that is read later.
void InstructionWriter::copy(const TypedInstruction& typed) {
  for (const Kind kind : all_kinds) {
    if (!typed.needed_kinds.has(kind)) continue;
    if (typed.constant_result) {
      out_.push(kind, *typed.constant_result);
    } else if (!typed.first_use_is_on_stack) {
      load(typed.uses[0].where, kind);
    }
    if (!typed.result_stays_on_stack) store(*typed.instruction->result, kind);
  }
}

void InstructionWriter::push_class(std::string_view type) {
  if (type.size() > 1) return out_.push_constant(context_.pool.type(type));
  out_.access_field(getstatic, {box_of(type.front()), "TYPE", "Ljava/lang/Class;"});
}

void InstructionWriter::make_filled_array(const TypedInstruction& typed) {
  const std::string_view type = typed.instruction->text;
  out_.push_int(std::ssize(typed.uses));
  out_.new_array(type);
  for (int i = 0; i < std::ssize(typed.uses); ++i) {
    out_.op(dup, 1);
    out_.push_int(i);
    load(typed.uses[i]);
    out_.store_element(type[1]);
  }
}

void InstructionWriter::fill_array(const TypedInstruction& typed) {
  load_first(typed);
  if (typed.element == 0 || typed.instruction->text.empty()) {
    out_.op(arraylength, 0);  // Only null can fail.
    return out_.discard(Kind::int32);
  }
  if (!index_local_) index_local_ = out_.new_local(Kind::int32);
  write_array_data(out_, typed.element, *typed.instruction, *index_local_);
}

void InstructionWriter::invoke(const dex::Instruction& call) {
  const dex::MemberRef& method = call.member;
  if (call.op == Op::invoke_custom) {
    const dex::CallSite site =
        dex::read_call_site(*context_.definition.file, static_cast<std::uint32_t>(call.literal));
    std::vector<ConstantPool::Index> arguments;
    arguments.reserve(site.arguments.size());
    for (const dex::Value& value : site.arguments) arguments.push_back(bootstrap_argument(value));
    return out_.invoke_dynamic(
        context_.pool.call_site(method, method_handle(site.bootstrap), arguments),
        method.descriptor);
  }
  // Dex does not mark a reference as an interface's, but the JVM insists on it.
  const bool in_interface =
      context_.hierarchy.is_interface(method.owner).value_or(call.op == Op::invoke_interface);
  Bytecode code = in_interface ? invokeinterface : invokevirtual;
  if (call.op == Op::invoke_static) code = invokestatic;
  if (call.op == Op::invoke_direct || call.op == Op::invoke_super) code = invokespecial;
  out_.invoke(code, method, in_interface);
}

ConstantPool::Index InstructionWriter::method_handle(const dex::MethodHandle& handle) {
  return context_.pool.method_handle(
      handle, context_.hierarchy.is_interface(handle.member.owner).value_or(false));
}

ConstantPool::Index InstructionWriter::bootstrap_argument(const dex::Value& value) {
  ConstantPool& pool = context_.pool;
  switch (value.kind) {
    case dex::Value::Kind::string:
      return pool.string(value.text);
    case dex::Value::Kind::type:
      return pool.type(value.text);
    case dex::Value::Kind::method_type:
      return pool.method_type(value.text);
    case dex::Value::Kind::method_handle:
      return method_handle(
          context_.definition.file->method_handle(static_cast<std::uint32_t>(value.bits)));
    default:
      if (value.primitive() == 0) throw dex::InvalidCode("a call site has an odd argument");
      return pool.number(kind_of(value.primitive()), value.bits);
  }
}

}  // namespace capuchin::translate
