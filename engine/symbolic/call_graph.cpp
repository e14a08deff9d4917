#include "symbolic/call_graph.h"

#include <unordered_set>

#include "dex/code/scan.h"

namespace capuchin::symbolic {
namespace {

// A name that is this common, such as invoke or a, would link everything with everything.
constexpr std::size_t max_namesakes = 40;

void add_once(std::vector<Method>& list, Method method) {
  if (list.empty() || list.back() != method) list.push_back(method);
}

template <typename Map, typename Key>
std::span<const Method> list_in(const Map& map, const Key& key) {
  const auto found = map.find(key);
  return found == map.end() ? std::span<const Method>() : found->second;
}

}  // namespace

CallGraph::CallGraph(const Program& program) {
  std::vector<const dex::ClassDef*> own;
  for (const dex::ClassDef& each : program.hierarchy().app_classes()) {
    if (is_library_type(each.type)) continue;
    own.push_back(&each);
    for (const dex::MethodDef& method : each.methods) by_name_[method.ref.name].push_back(&method);
  }
  for (const dex::ClassDef* owner : own) {
    for (const dex::MethodDef& method : owner->methods) {
      for (const dex::DecodedInstruction& each : dex::instructions_of(*owner->file, method)) {
        const dex::Instruction& instruction = each.instruction;
        if (instruction.op == dex::Op::new_instance) add_once(makers_[instruction.text], &method);
        if (instruction.op == dex::Op::invoke_custom) {
          for (const dex::Value& argument :
               dex::read_call_site(*owner->file, static_cast<std::uint32_t>(instruction.literal))
                   .arguments) {
            if (argument.kind != dex::Value::Kind::method_handle) continue;
            add_call(
                &method,
                {.op = dex::Op::invoke_direct,
                 .member =
                     owner->file->method_handle(static_cast<std::uint32_t>(argument.bits)).member},
                program);
          }
        } else if (dex::is_invoke(instruction.op)) {
          add_call(&method, instruction, program);
        }
      }
    }
  }
}

void CallGraph::add_call(Method caller, const dex::Instruction& call, const Program& program) {
  const dex::MemberRef& member = call.member;
  const Method callee = program.find(member);
  if (callee == nullptr) {
    add_once(platform_callers_[member.name == "<init>" ? member.owner : member.name], caller);
    return;
  }
  add_once(callers_[callee], caller);
  const std::span<const Method> namesakes = list_in(by_name_, member.name);
  if ((call.op != dex::Op::invoke_virtual && call.op != dex::Op::invoke_interface) ||
      namesakes.size() > max_namesakes)
    return;
  for (const Method other : namesakes) {
    if (other->ref.descriptor == member.descriptor &&
        program.hierarchy().is_subtype(other->ref.owner, member.owner))
      add_once(callers_[other], caller);
  }
}

std::span<const Method> CallGraph::callers_of(Method method) const {
  return list_in(callers_, method);
}

std::span<const Method> CallGraph::callers_of_platform(std::string_view name) const {
  return list_in(platform_callers_, name);
}

std::span<const Method> CallGraph::makers_of(std::string_view type) const {
  return list_in(makers_, type);
}

std::vector<Method> CallGraph::reaching(std::span<const Method> targets, int depth) const {
  std::vector<Method> found(targets.begin(), targets.end());
  std::unordered_set<Method> seen(targets.begin(), targets.end());
  for (std::size_t next = 0; depth > 0; --depth) {
    for (const std::size_t end = found.size(); next < end; ++next) {
      for (const Method caller : callers_of(found[next])) {
        if (seen.insert(caller).second) found.push_back(caller);
      }
    }
  }
  return found;
}

}  // namespace capuchin::symbolic
