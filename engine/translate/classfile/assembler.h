#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "translate/classfile/bytecode.h"
#include "translate/classfile/constant_pool.h"

namespace capuchin::translate {

enum class Label : std::uint32_t {};

enum class Jumps : std::uint8_t { near, far };

// Writes one method's Code attribute, and keeps count of its stack and its local variables.
class Assembler {
 public:
  struct Local {
    Kind kind;
    std::uint32_t slot;
  };

  struct Case {
    std::int32_t key;
    Label target;
  };

  Assembler(ConstantPool& pool, Jumps jumps) : pool_(pool), jumps_(jumps) {}

  ConstantPool& pool() { return pool_; }
  std::size_t position() const { return code_.size(); }

  // The first locals are the parameters.
  Local new_local(Kind kind);
  void load(Local local);
  void store(Local local);

  // `growth` is the change in the depth of the stack, in slots.
  void op(Bytecode code, int growth);
  void op(Bytecode code, int growth, ConstantPool::Index constant);
  void discard(Kind kind);

  void push(Kind kind, std::int64_t bits);
  void push_int(std::int64_t value) { push(Kind::int32, value); }
  void push_string(std::string_view modified_utf8);
  void push_constant(ConstantPool::Index constant);
  // Turns the int or long on the stack into the float or double with the same bits.
  void reinterpret_as(Kind kind);

  // Elements are given by the first letter of their type.
  void new_array(std::string_view array_type);
  void load_element(char element);
  void store_element(char element);

  void access_field(Bytecode code, const dex::MemberRef& field);
  void invoke(Bytecode code, const dex::MemberRef& method, bool in_interface = false);
  void invoke_dynamic(ConstantPool::Index site, std::string_view descriptor);

  Label new_label();
  void place(Label label, int stack_depth = 0);
  void jump(Label target);
  void jump_if(Bytecode condition, Label target);
  // The keys ascend.
  void switch_on(const std::vector<Case>& cases, Label otherwise);

  // Earlier entries are tried first. An empty type catches everything.
  void cover(std::size_t begin, std::size_t end, Label handler, std::string_view type);
  void mark_line(std::uint32_t line);

  // Nothing, if the code is too long for a method or for its jumps.
  std::optional<Output> finish();

 private:
  struct Reference {
    std::size_t origin;
    std::size_t position;
    Label target;
    bool is_far;
  };

  struct Coverage {
    std::size_t begin;
    std::size_t end;
    Label handler;
    ConstantPool::Index type;
  };

  void access_local(Bytecode family, Bytecode short_family, Local local, int growth);
  void compute_number(Kind kind, std::int64_t bits);
  void refer_to(Label target, std::size_t origin, bool is_far);
  std::size_t position_of(Label label) const { return labels_[static_cast<std::size_t>(label)]; }

  ConstantPool& pool_;
  Jumps jumps_;
  Output code_;
  int depth_ = 0;
  int max_depth_ = 0;
  std::uint32_t local_slots_ = 0;
  std::vector<std::size_t> labels_;
  std::vector<Reference> references_;
  std::vector<Coverage> coverage_;
  Table lines_;
  std::optional<std::uint32_t> line_;
};

}  // namespace capuchin::translate
