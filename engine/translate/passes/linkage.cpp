#include "translate/passes/linkage.h"

#include <algorithm>

#include "dex/access.h"
#include "dex/descriptor.h"

namespace capuchin::translate {
namespace {

using dex::Op;

// The JVM does not inherit constructors, but R8 names a class whose own it has removed.
void name_declaring_class(dex::MemberRef& constructor, const dex::Hierarchy& hierarchy) {
  if (const auto found = hierarchy.resolve(constructor)) constructor.owner = found->member.owner;
}

// The JVM lets a class use a protected member only through its own line of descent; Android also
// through a sibling.
void avoid_sibling(dex::MemberRef& member, const dex::ClassDef& user,
                   const dex::Hierarchy& hierarchy) {
  if (member.owner == user.type || member.owner == user.superclass) return;
  if (user.superclass == dex::object_type && member.name != "clone" && member.name != "finalize") {
    return;
  }
  const std::optional<dex::Declaration> found = hierarchy.resolve(member);
  if (found && (found->access & dex::access::is_protected) != 0 &&
      !hierarchy.is_subtype(member.owner, user.type) &&
      !hierarchy.is_subtype(user.type, member.owner)) {
    member.owner = found->member.owner;
  }
}

void mend_super_call(dex::MemberRef& method, const dex::ClassDef& caller,
                     const dex::Hierarchy& hierarchy, std::vector<std::string_view>& interfaces) {
  if (!hierarchy.is_interface(method.owner).value_or(false)) {
    // Android starts at the superclass, even when the call names the caller's own class.
    if (method.owner == caller.type) method.owner = caller.superclass;
  } else if (method.owner != caller.type &&
             std::ranges::find(interfaces, method.owner) == interfaces.end() &&
             hierarchy.is_subtype(caller.type, method.owner)) {
    interfaces.push_back(method.owner);
  }
}

}  // namespace

void mend_linkage(dex::Code& code, const dex::ClassDef& owner, const dex::Hierarchy& hierarchy,
                  std::vector<std::string_view>& interfaces) {
  for (dex::Block& block : code.blocks) {
    for (dex::Instruction& instruction : block.instructions) {
      const Op op = instruction.op;
      if (op == Op::invoke_direct && instruction.member.name == "<init>") {
        name_declaring_class(instruction.member, hierarchy);
      } else if (op == Op::invoke_super) {
        mend_super_call(instruction.member, owner, hierarchy, interfaces);
      } else if (op == Op::invoke_virtual || op == Op::instance_get || op == Op::instance_put) {
        avoid_sibling(instruction.member, owner, hierarchy);
      }
    }
  }
}

void add_implied_casts(dex::Code& code) {
  for (const dex::Block& block : code.blocks) {
    if (block.instructions.size() < 2) continue;
    const dex::Instruction& branch = block.instructions.back();
    const dex::Instruction& test = block.instructions[block.instructions.size() - 2];
    if (test.op != Op::instance_of || !test.text.starts_with('[') || test.text.ends_with(';') ||
        (branch.op != Op::if_eq && branch.op != Op::if_ne) || branch.operands.size() != 1 ||
        branch.operands[0] != test.result || test.result == test.operands[0] ||
        block.successors[0] == block.successors[1]) {
      continue;
    }
    dex::Instruction cast = test;
    cast.op = Op::check_cast;
    cast.result = test.operands[0];
    cast.handlers.reset();
    code.blocks[block.successors[branch.op == Op::if_ne ? 1 : 0]].prepend({cast});
  }
}

}  // namespace capuchin::translate
