#include "translate/passes/parsers.h"

#include <algorithm>
#include <set>

#include "dex/access.h"
#include "dex/descriptor.h"

namespace capuchin::translate {
namespace {

using dex::Instruction;
using dex::MemberRef;
using dex::Op;

constexpr std::string_view string_type = "Ljava/lang/String;";
constexpr std::string_view runtime = "Lcapuchin/jvm/parsers/Parsers;";
constexpr std::string_view two_objects = "(Ljava/lang/Object;Ljava/lang/Object;)V";
constexpr MemberRef looks_up{runtime, "looksUp", two_objects};
constexpr MemberRef compares{runtime, "compares", two_objects};
constexpr MemberRef compares_with_constant{runtime, "comparesWithConstant", two_objects};
constexpr MemberRef finds_property{runtime, "findsProperty", two_objects};
constexpr std::string_view trees = "Lcapuchin/runtime/answers/JsonTrees;";
constexpr MemberRef asks_object{trees, "asks",
                                "(Lorg/json/JSONObject;Ljava/lang/String;Ljava/lang/String;)V"};
constexpr MemberRef asks_array{trees, "asks", "(Lorg/json/JSONArray;ILjava/lang/String;)V"};
constexpr MemberRef lists_keys{trees, "listsKeys", "(Lorg/json/JSONObject;)V"};
constexpr MemberRef finds_elements{"Lcapuchin/runtime/answers/XmlTrees;", "asks",
                                   "(Lorg/w3c/dom/Node;Ljava/lang/String;)V"};

bool is_hash_of_a_text(const Instruction& call) {
  return call.member == MemberRef{string_type, "hashCode", "()I"};
}

bool is_equality(const Instruction& call) {
  if (call.op == Op::invoke_static) {
    return call.member.descriptor == "(Ljava/lang/Object;Ljava/lang/Object;)Z" ||
           call.member.descriptor == "(Ljava/lang/CharSequence;Ljava/lang/CharSequence;)Z" ||
           call.member.descriptor.starts_with("(Ljava/lang/String;Ljava/lang/String;Z)Z");
  }
  return (call.member.owner == string_type || call.member.owner == dex::object_type) &&
         (call.member.name == "equals" || call.member.name == "equalsIgnoreCase");
}

// Of a text in ASCII.
std::int32_t java_hash(std::string_view text) {
  std::uint32_t hash = 0;
  for (const char letter : text) hash = (31 * hash) + static_cast<std::uint8_t>(letter);
  return static_cast<std::int32_t>(hash);
}

// The cases of the method's switches on texts. A text that matches none is compared with none.
std::set<std::string_view> cases_in(const dex::Code& code) {
  std::set<std::int64_t> numbers;
  std::set<std::string_view> texts;
  for (const dex::Block& block : code.blocks) {
    numbers.insert(block.keys.begin(), block.keys.end());
    for (const Instruction& each : block.instructions) {
      if (each.op == Op::constant) numbers.insert(each.literal);
      if (each.op == Op::const_string && !each.text.empty()) texts.insert(each.text);
    }
  }
  std::erase_if(texts, [&](std::string_view text) { return !numbers.contains(java_hash(text)); });
  constexpr std::size_t max_cases = 100;
  if (texts.size() > max_cases) texts.clear();
  return texts;
}

class Prober {
 public:
  Prober(dex::Code& code, const dex::Hierarchy& hierarchy) : code_(code), hierarchy_(hierarchy) {}

  // Returns whether the method hashes a text.
  bool probe_calls() {
    for (dex::Block& block : code_.blocks) {
      std::vector<Instruction>& all = block.instructions;
      for (std::size_t at = 0; at < all.size(); ++at) {
        if (!dex::is_invoke(all[at].op) || all[at].operands.empty()) continue;
        added_.clear();
        probe(all[at], std::span(all).first(at));
        for (Instruction& each : added_) {
          each.address = all[at].address;
          each.line = all[at].line;
        }
        all.insert(all.begin() + static_cast<std::ptrdiff_t>(at), added_.begin(), added_.end());
        at += added_.size();
      }
    }
    return cases_.has_value();
  }

 private:
  void add_call(const MemberRef& method, dex::Few<dex::Register> operands) {
    added_.push_back({.op = Op::invoke_static, .operands = std::move(operands), .member = method});
  }

  dex::Register constant(std::string_view text) {
    if (!scratch_) scratch_ = code_.new_register();
    added_.push_back({.op = Op::const_string, .type = 'L', .result = scratch_, .text = text});
    return *scratch_;
  }

  static bool has_constant_operand(const Instruction& call, std::span<const Instruction> before) {
    return std::ranges::any_of(call.operands, [&](dex::Register operand) {
      const auto source = std::ranges::find(before.rbegin(), before.rend(), std::optional(operand),
                                            &Instruction::result);
      return source != before.rend() && source->op == Op::const_string;
    });
  }

  bool is_map_lookup(const Instruction& call) const {
    const MemberRef& method = call.member;
    return call.has_receiver() && method.descriptor.starts_with("(Ljava/lang/Object;)") &&
           (method.name == "get" || method.name == "containsKey") &&
           hierarchy_.is_subtype(method.owner, "Ljava/util/Map;");
  }

  void probe_org_json(const Instruction& call) {
    const auto& [owner, name, descriptor] = call.member;
    const bool reads =
        name.starts_with("get") || name.starts_with("opt") || name == "has" || name == "isNull";
    if (owner == "Lorg/json/JSONArray;" && reads && descriptor.starts_with("(I"))
      add_call(asks_array, {call.operands[0], call.operands[1], constant(name)});
    if (owner != "Lorg/json/JSONObject;") return;
    if (reads && descriptor.starts_with("(Ljava/lang/String;"))
      add_call(asks_object, {call.operands[0], call.operands[1], constant(name)});
    if (name == "keys" || name == "names") add_call(lists_keys, {call.operands[0]});
  }

  void probe(const Instruction& call, std::span<const Instruction> before) {
    if (is_hash_of_a_text(call)) {
      if (!cases_) cases_ = cases_in(code_);
      for (const std::string_view text : *cases_)
        add_call(compares_with_constant, {call.operands[0], constant(text)});
    } else if (call.member.owner.starts_with("Lorg/json/")) {
      if (call.has_receiver()) probe_org_json(call);
    } else if (call.operands.size() < 2) {
      return;
    } else if (call.member.owner.starts_with("Lorg/w3c/dom/") &&
               call.member.name == "getElementsByTagName") {
      add_call(finds_elements, {call.operands[0], call.operands[1]});
    } else if (is_map_lookup(call)) {
      add_call(looks_up, {call.operands[0], call.operands[1]});
    } else if (is_equality(call) && has_constant_operand(call, before)) {
      add_call(compares_with_constant, {call.operands[0], call.operands[1]});
    } else if (is_equality(call) && call.member.owner == string_type) {
      add_call(compares, {call.operands[0], call.operands[1]});
    }
  }

  dex::Code& code_;
  const dex::Hierarchy& hierarchy_;
  std::optional<dex::Register> scratch_;
  std::optional<std::set<std::string_view>> cases_;
  std::vector<Instruction> added_;
};

}  // namespace

void add_parser_probes(dex::Code& code, const dex::MethodDef& method,
                       const dex::Hierarchy& hierarchy) {
  const bool hashes = Prober(code, hierarchy).probe_calls();
  // As kotlinx.serialization's getElementIndex and Jackson's find are, by whatever name.
  const std::string_view descriptor = method.ref.descriptor;
  if ((method.access & dex::access::is_static) != 0 || method.ref.name == "<init>" ||
      !descriptor.starts_with("(Ljava/lang/String;)") || !(hashes || descriptor.ends_with(")I")))
    return;
  const Instruction call{.op = Op::invoke_static,
                         .operands = {code.parameters[0].where, code.parameters[1].where},
                         .member = finds_property};
  code.layout.insert(code.layout.begin(),
                     code.add_block({.instructions = {call}, .successors = {code.layout.front()}}));
}

}  // namespace capuchin::translate
