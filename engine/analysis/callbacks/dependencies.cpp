#include "analysis/callbacks/dependencies.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "dex/code/scan.h"
#include "dex/descriptor.h"

namespace capuchin::analysis {
namespace {

using symbolic::Method;
using Field = std::pair<std::string_view, std::string_view>;  // its class and its name

constexpr std::size_t max_callees = 150;

struct Use {
  std::set<Field> read;
  std::set<Field> written;
};

class FieldUses {
 public:
  FieldUses(const symbolic::Program& program, const OwnCode& own) : program_(program), own_(own) {}

  // By the method and those that it calls, the nearest first.
  Use of(Method method) {
    Use all;
    std::vector<Method> found{method};
    for (std::size_t next = 0; next < found.size(); ++next) {
      const Body& body = body_of(found[next]);
      all.read.insert(body.use.read.begin(), body.use.read.end());
      all.written.insert(body.use.written.begin(), body.use.written.end());
      for (const Method callee : body.callees) {
        if (found.size() < max_callees && std::ranges::count(found, callee) == 0)
          found.push_back(callee);
      }
    }
    return all;
  }

 private:
  struct Body {
    Use use;
    std::vector<Method> callees;
  };

  const Body& body_of(Method method) {
    const auto [entry, is_new] = bodies_.try_emplace(method);
    Body& body = entry->second;
    if (!is_new) return body;
    const dex::Hierarchy& hierarchy = program_.hierarchy();
    std::optional<dex::Register> nothing;  // holds the null that the last instruction made
    for (const dex::DecodedInstruction& each :
         dex::instructions_of(*hierarchy.app_class(method->ref.owner)->file, *method)) {
      const dex::Instruction& instruction = each.instruction;
      if (dex::is_invoke(instruction.op)) {
        const Method callee = program_.find(instruction.member);
        if (callee != nullptr && own_.has(callee->ref.owner)) body.callees.push_back(callee);
      } else if (dex::is_field_access(instruction.op)) {
        add_access(instruction, nothing, body.use);
      }
      const bool is_zero = instruction.op == dex::Op::constant && instruction.literal == 0;
      if (is_zero || instruction.result == nothing)
        nothing = is_zero ? instruction.result : std::nullopt;
    }
    return body;
  }

  // To set a field to null or zero gives it no value.
  void add_access(const dex::Instruction& access, std::optional<dex::Register> nothing,
                  Use& use) const {
    const std::optional<dex::Declaration> declared = program_.hierarchy().resolve(access.member);
    if (!declared || !own_.has(declared->member.owner)) return;
    const Field field{declared->member.owner, declared->member.name};
    if (access.op != dex::Op::instance_put && access.op != dex::Op::static_put) {
      use.read.insert(field);
    } else if (access.operands.back() != nothing) {
      use.written.insert(field);
    }
  }

  const symbolic::Program& program_;
  const OwnCode& own_;
  std::unordered_map<Method, Body> bodies_;
};

}  // namespace

std::vector<Dependency> find_dependencies(std::span<const FoundCallback> callbacks,
                                          const symbolic::Program& program, const OwnCode& own) {
  FieldUses uses(program, own);
  std::set<Field> initialised;
  for (const dex::ClassDef& owner : program.hierarchy().app_classes()) {
    for (const dex::MethodDef& method : owner.methods) {
      if (own.has(owner.type) && is_initialiser(method.ref.name))
        initialised.merge(uses.of(&method).written);
    }
  }
  std::map<Field, Dependency> by_field;
  for (std::size_t index = 0; index < callbacks.size(); ++index) {
    if (is_initialiser(callbacks[index].method->ref.name)) continue;
    const Use use = uses.of(callbacks[index].method);
    for (const Field& field : use.written) by_field[field].writers.push_back(index);
    for (const Field& field : use.read) {
      if (!use.written.contains(field)) by_field[field].readers.push_back(index);
    }
  }
  std::vector<Dependency> dependencies;
  for (auto& [field, dependency] : by_field) {
    if (initialised.contains(field) || dependency.writers.empty() || dependency.readers.empty())
      continue;
    dependency.field = dex::java_name(field.first) + "." + dex::to_utf8(field.second);
    dependencies.push_back(std::move(dependency));
  }
  return dependencies;
}

}  // namespace capuchin::analysis
