#include "blame/program.h"

#include <algorithm>
#include <set>

#include "dex/access.h"
#include "dex/code/scan.h"
#include "dex/descriptor.h"
#include "dex/files.h"
#include "dex/supertypes.h"
#include "translate/passes/edges.h"

namespace capuchin::blame {
namespace {

template <typename Definition>
const Definition* namesake_among(const std::vector<Definition>& all, const dex::MemberRef& member) {
  const auto found = std::ranges::find_if(all, [&](const Definition& each) {
    return each.ref.name == member.name && each.ref.descriptor == member.descriptor;
  });
  return found == all.end() ? nullptr : &*found;
}

bool is_dispatched(const dex::Instruction& call) {
  return call.op == dex::Op::invoke_virtual || call.op == dex::Op::invoke_interface;
}

bool is_overridable(Method method) {
  return (method->access & (dex::access::is_static | dex::access::is_private)) == 0 &&
         method->ref.name != "<init>";
}

}  // namespace

Program::Program(std::span<const ByteView> dex_images, const std::filesystem::path& platform_index,
                 const translate::ProbeTable& probes)
    : files_(dex::read_files(dex_images)),
      platform_(platform_index),
      hierarchy_(files_, platform_),
      probes_(probes) {
  for (std::uint32_t i = 0; i < probes.class_count(); ++i)
    probed_classes_.emplace(probes.class_at(i).name, i);
  for (const dex::ClassDef& each : hierarchy_.app_classes()) {
    children_[each.superclass].push_back(&each);
    for (const std::string_view parent : each.interfaces) children_[parent].push_back(&each);
  }
}

std::optional<std::uint32_t> Program::first_probe(Method method) {
  const auto [entry, is_new] = first_probes_.try_emplace(method);
  if (!is_new) return entry->second;
  const auto owner = probed_classes_.find(dex::java_name(method->ref.owner));
  if (owner == probed_classes_.end()) return std::nullopt;
  const std::string name = dex::to_utf8(method->ref.name);
  const std::string descriptor = dex::to_utf8(method->ref.descriptor);
  const translate::IndexRange methods = probes_.class_at(owner->second).methods;
  for (std::uint32_t i = methods.begin; i < methods.end; ++i) {
    const translate::ProbedMethod probed = probes_.method_at(i);
    if (probed.name == name && probed.descriptor == descriptor) entry->second = probed.probes.begin;
  }
  return entry->second;
}

const Body* Program::body_of(Method method) {
  const std::optional<std::uint32_t> first = first_probe(method);
  if (!first) return nullptr;
  std::unique_ptr<Body>& body = bodies_[method];
  if (!body) {
    const dex::DexFile& file = *hierarchy_.app_class(method->ref.owner)->file;
    dex::Code code = dex::read_code(file, *method, hierarchy_);
    translate::separate_outcomes(code);
    body = std::make_unique<Body>(method, std::move(code), *first);
  }
  return body.get();
}

Method Program::method_of(const dex::MemberRef& reference) const {
  const std::optional<dex::Declaration> found = hierarchy_.resolve(reference);
  const dex::ClassDef* owner = found ? hierarchy_.app_class(found->member.owner) : nullptr;
  return owner == nullptr ? nullptr : namesake_among(owner->methods, reference);
}

const dex::FieldDef* Program::field_of(const dex::MemberRef& reference) const {
  const std::optional<dex::Declaration> found = hierarchy_.resolve(reference);
  const dex::ClassDef* owner = found ? hierarchy_.app_class(found->member.owner) : nullptr;
  return owner == nullptr ? nullptr : namesake_among(owner->fields, reference);
}

std::vector<const dex::ClassDef*> Program::subtypes_of(std::string_view type) const {
  std::vector<const dex::ClassDef*> found;
  std::set<const dex::ClassDef*> seen;
  const auto add_children = [&](std::string_view parent) {
    const auto children = children_.find(parent);
    if (children == children_.end()) return;
    std::ranges::copy_if(children->second, std::back_inserter(found),
                         [&](const dex::ClassDef* child) { return seen.insert(child).second; });
  };
  if (const dex::ClassDef* own = hierarchy_.app_class(type)) {
    found.push_back(*seen.insert(own).first);
  } else {
    add_children(type);
  }
  for (std::size_t next = 0; next < found.size();) add_children(found[next++]->type);
  return found;
}

std::vector<Method> Program::targets_of(const dex::Instruction& call) const {
  std::vector<Method> targets;
  const auto add = [&](Method method) {
    if (method != nullptr && method->code_offset != 0 && std::ranges::count(targets, method) == 0)
      targets.push_back(method);
  };
  add(method_of(call.member));
  if (!is_dispatched(call)) return targets;
  for (const dex::ClassDef* each : subtypes_of(call.member.owner))
    add(namesake_among(each->methods, call.member));
  return targets;
}

bool Program::overrides_platform(Method method) const {
  return is_overridable(method) &&
         std::ranges::any_of(
             dex::supertypes_of(method->ref.owner, hierarchy_), [&](std::string_view parent) {
               return platform_.member_access({parent, method->ref.name, method->ref.descriptor})
                   .has_value();
             });
}

Program::Use Program::use_by(const dex::Instruction& instruction) {
  using enum dex::Op;
  if (instruction.op == new_instance) return Use::make;
  if (instruction.op == instance_get || instruction.op == static_get) return Use::read;
  if (instruction.op == instance_put || instruction.op == static_put) return Use::write;
  return dex::is_invoke(instruction.op) ? Use::call : Use::none;
}

std::uint64_t Program::key_of(Use use, const dex::MemberRef& member) {
  auto key = static_cast<std::uint64_t>(use);
  for (const std::string_view part : {member.owner, member.name, member.descriptor})
    key = XXH3_64bits_withSeed(part.data(), part.size(), key);
  return key;
}

void Program::index_uses() {
  for (const dex::ClassDef& owner : hierarchy_.app_classes()) {
    for (const dex::MethodDef& method : owner.methods) {
      for (const dex::DecodedInstruction& each : dex::instructions_of(*owner.file, method)) {
        const dex::Instruction& instruction = each.instruction;
        const Use use = use_by(instruction);
        if (use == Use::none) continue;
        uses_.emplace_back(
            key_of(use, use == Use::make ? dex::MemberRef{instruction.text} : instruction.member),
            &method);
      }
    }
  }
  std::ranges::stable_sort(uses_, {}, &decltype(uses_)::value_type::first);
  uses_.erase(std::unique(uses_.begin(), uses_.end()), uses_.end());
}

std::vector<Method> Program::users_of(Use use, dex::MemberRef member,
                                      const std::vector<std::string_view>& owners) {
  if (uses_.empty()) index_uses();
  std::vector<Method> users;
  std::set<Method> seen;
  for (const std::string_view owner : owners) {
    member.owner = owner;
    for (const auto& [key, user] : std::ranges::equal_range(uses_, key_of(use, member), {},
                                                            &decltype(uses_)::value_type::first)) {
      if (seen.insert(user).second) users.push_back(user);
    }
  }
  return users;
}

std::vector<Method> Program::callers_of(Method method) {
  std::vector<std::string_view> owners;
  if (is_overridable(method)) owners = dex::supertypes_of(method->ref.owner, hierarchy_);
  for (const dex::ClassDef* each : subtypes_of(method->ref.owner)) {
    if (method_of({each->type, method->ref.name, method->ref.descriptor}) == method)
      owners.push_back(each->type);
  }
  return users_of(Use::call, method->ref, owners);
}

std::vector<Method> Program::users_of(Use use, const dex::FieldDef& field) {
  std::vector<std::string_view> owners;
  for (const dex::ClassDef* each : subtypes_of(field.ref.owner)) {
    if (field_of({each->type, field.ref.name, field.ref.descriptor}) == &field)
      owners.push_back(each->type);
  }
  return users_of(use, field.ref, owners);
}

std::vector<Method> Program::readers_of(const dex::FieldDef& field) {
  return users_of(Use::read, field);
}

std::vector<Method> Program::writers_of(const dex::FieldDef& field) {
  return users_of(Use::write, field);
}

std::vector<Method> Program::makers_of(std::string_view type) {
  return users_of(Use::make, {}, {type});
}

Sites Program::uses_in(Method user, Use use,
                       const std::function<bool(const dex::Instruction&)>& matches) {
  const Body* body = body_of(user);
  if (body == nullptr) return {};
  return sites_in(
      *body, [&](const dex::Instruction& each) { return use_by(each) == use && matches(each); });
}

Sites Program::calls_in(Method caller, Method callee) {
  return uses_in(caller, Use::call, [&](const dex::Instruction& call) {
    return call.member.name == callee->ref.name &&
           call.member.descriptor == callee->ref.descriptor &&
           (method_of(call.member) == callee ||
            (is_dispatched(call) && hierarchy_.is_subtype(callee->ref.owner, call.member.owner)));
  });
}

Sites Program::reads_in(Method reader, const dex::FieldDef& field) {
  return uses_in(reader, Use::read, [&](const dex::Instruction& each) {
    return each.member.name == field.ref.name && field_of(each.member) == &field;
  });
}

Sites Program::writes_in(Method writer, const dex::FieldDef& field) {
  return uses_in(writer, Use::write, [&](const dex::Instruction& each) {
    return each.member.name == field.ref.name && field_of(each.member) == &field;
  });
}

Sites Program::allocations_in(Method maker, std::string_view type) {
  return uses_in(maker, Use::make, [&](const dex::Instruction& each) { return each.text == type; });
}

}  // namespace capuchin::blame
