#include "ownership/code_graph.h"

#include <algorithm>
#include <tuple>

#include "dex/access.h"
#include "dex/code/scan.h"
#include "dex/descriptor.h"

namespace capuchin::ownership {
namespace {

using dex::Op;
using Node = CodeGraph::Node;
using Kind = CodeGraph::Use::Kind;

struct MemberHash {
  std::size_t operator()(const dex::MemberRef& member) const {
    const dex::TextHash hash;
    return hash(member.owner) + 31 * hash(member.name) + 961 * hash(member.descriptor);
  }
};

template <typename Value>
using MemberMap = absl::flat_hash_map<dex::MemberRef, Value, MemberHash>;

std::optional<Variant> constant_of(const Sources::Source& source) {
  if (source.instruction == nullptr || source.instruction->op != Op::constant) return std::nullopt;
  return static_cast<Variant>(source.instruction->literal);
}

// Which of a call's operands the method finds in that register. The receiver is the first.
std::optional<std::size_t> operand_in(dex::Register wanted, const dex::ClassDef& owner,
                                      const dex::MethodDef& method) {
  const dex::Prototype prototype(method.ref.descriptor);
  dex::Register where = dex::read_code_item(*owner.file, method.code_offset).register_count;
  for (std::size_t operand = prototype.parameters.size(); operand > 0; --operand) {
    where -= dex::is_wide(prototype.parameters[operand - 1].front()) ? 2 : 1;
    if (where == wanted) return operand;
  }
  return std::nullopt;
}

class GraphBuilder {
 public:
  GraphBuilder(const dex::Hierarchy& hierarchy, const ClueFinder& finder)
      : hierarchy_(hierarchy), finder_(finder) {
    graph_.node_count = static_cast<Node>(hierarchy.app_classes().size());
    graph_.variants.resize(graph_.node_count);
  }

  CodeGraph build() && {
    for (const dex::ClassDef& definition : hierarchy_.app_classes()) add_class(definition);
    for (const auto& [user, member] : members_used_) resolve_member(user, member);
    for (const Construction& each : constructions_) resolve_construction(each);
    for (const auto& [user, type, variant] : stored_variants_) use_variant(user, type, variant);
    std::ranges::sort(graph_.uses);
    graph_.uses.erase(std::ranges::unique(graph_.uses).begin(), graph_.uses.end());
    return std::move(graph_);
  }

 private:
  struct Construction {
    Node user = 0;
    dex::MemberRef constructor;
    dex::Few<std::optional<Variant>> operands;  // those that are constants
  };

  // What a constructor of a merged class stores as the variant.
  struct Choice {
    std::optional<Variant> constant;
    std::optional<std::size_t> operand;
  };

  std::optional<Node> class_node(std::string_view type) const {
    const dex::ClassDef* found = hierarchy_.app_class(type);
    if (found == nullptr) return std::nullopt;
    return static_cast<Node>(found - hierarchy_.app_classes().data());
  }

  void use_class(Node user, std::string_view type, Kind kind) {
    if (const auto used = class_node(type)) graph_.uses.push_back({user, *used, kind});
  }

  void add_class(const dex::ClassDef& definition) {
    const auto owner = static_cast<Node>(&definition - hierarchy_.app_classes().data());
    use_class(owner, definition.superclass, Kind::extends);
    for (const std::string_view type : definition.interfaces) use_class(owner, type, Kind::extends);
    for (const dex::MethodDef& method : definition.methods) {
      const std::vector<dex::DecodedInstruction> code =
          dex::instructions_of(*definition.file, method);
      if (code.empty()) continue;
      add_method(owner, method, code, pieces_of(definition, method, code));
    }
  }

  void add_method(Node owner, const dex::MethodDef& method, Instructions code,
                  const Pieces& pieces) {
    const std::size_t first_piece = graph_.pieces.size();
    code_of_[method.ref] = graph_.node_count;
    for (const std::vector<Variant>& variants : pieces.variants) {
      graph_.pieces.push_back(
          {.node = graph_.node_count++, .owner = owner, .method = &method, .variants = variants});
      for (const Variant variant : variants) {
        if (graph_.variants[owner].try_emplace(variant, graph_.node_count).second)
          ++graph_.node_count;
      }
    }
    const Sources sources(code);
    for (std::size_t index = 0; index < code.size(); ++index) {
      const dex::Instruction& instruction = code[index].instruction;
      CodeGraph::Piece& piece = graph_.pieces[first_piece + pieces.of_instruction[index]];
      if (piece.size++ == 0) piece.first_address = instruction.address;
      piece.last_address = code[index].next_address - 1;
      finder_.add(code.subspan(index), piece.clues);
      if (instruction.op == Op::static_put && method.ref.name == "<clinit>")
        code_of_[instruction.member] = piece.node;
      add_uses(piece.node, instruction);
      if (instruction.op == Op::invoke_direct && instruction.member.name == "<init>")
        add_construction(piece.node, instruction, index, sources);
      if (instruction.op == Op::instance_put && is_variant_field(instruction.member))
        add_choice(piece, instruction.member, sources.of(index, instruction.operands.back()));
    }
  }

  bool is_variant_field(const dex::MemberRef& field) const {
    const dex::ClassDef* owner = hierarchy_.app_class(field.owner);
    return owner != nullptr && field.descriptor.size() == 1 && variant_field(*owner) == field;
  }

  void add_uses(Node user, const dex::Instruction& instruction) {
    const Op op = instruction.op;
    if (op == Op::const_class || op == Op::check_cast || op == Op::instance_of)
      use_class(user, instruction.text, Kind::names);
    if (op == Op::new_instance) use_class(user, instruction.text, Kind::makes);
    if (!instruction.member.owner.empty() && class_node(instruction.member.owner))
      members_used_.emplace_back(user, instruction.member);
  }

  void add_construction(Node user, const dex::Instruction& call, std::size_t index,
                        const Sources& sources) {
    const dex::ClassDef* made = hierarchy_.app_class(call.member.owner);
    if (made == nullptr || !variant_field(*made)) return;
    Construction& added = constructions_.emplace_back(Construction{user, call.member});
    for (const dex::Register where : call.operands)
      added.operands.push_back(constant_of(sources.of(index, where)));
  }

  // R8 may have inlined the constructor.
  void add_choice(const CodeGraph::Piece& piece, const dex::MemberRef& field,
                  const Sources::Source& source) {
    const dex::MemberRef& method = piece.method->ref;
    if (method.name != "<init>" || method.owner != field.owner) {
      if (const auto variant = constant_of(source))
        stored_variants_.emplace_back(piece.node, field.owner, *variant);
    } else if (source.instruction != nullptr) {
      choices_[method] = {.constant = constant_of(source)};
    } else {
      choices_[method] = {.operand = operand_in(source.where, hierarchy_.app_classes()[piece.owner],
                                                *piece.method)};
    }
  }

  void resolve_member(Node user, const dex::MemberRef& member) {
    auto code = code_of_.find(member);
    if (code == code_of_.end() && member.descriptor.starts_with('(')) {
      if (const auto declared = hierarchy_.resolve(member)) code = code_of_.find(declared->member);
    }
    if (code != code_of_.end()) return graph_.uses.push_back({user, code->second, Kind::calls});
    use_class(user, member.owner, Kind::names);
  }

  void resolve_construction(const Construction& construction) {
    auto [variant, operand] = choices_[construction.constructor];
    if (operand && *operand < construction.operands.size())
      variant = construction.operands[*operand];
    if (variant) use_variant(construction.user, construction.constructor.owner, *variant);
  }

  void use_variant(Node user, std::string_view type, Variant variant) {
    const std::map<Variant, Node>& variants = graph_.variants[class_node(type).value()];
    const auto made = variants.find(variants.contains(variant) ? variant : last_variant);
    if (made != variants.end()) graph_.uses.push_back({user, made->second, Kind::makes});
  }

  const dex::Hierarchy& hierarchy_;
  const ClueFinder& finder_;
  CodeGraph graph_;
  MemberMap<Node> code_of_;  // a method's first piece, or the piece that sets a static field
  MemberMap<Choice> choices_;
  std::vector<std::pair<Node, dex::MemberRef>> members_used_;
  std::vector<Construction> constructions_;
  std::vector<std::tuple<Node, std::string_view, Variant>> stored_variants_;
};

}  // namespace

CodeGraph graph_of(const dex::Hierarchy& hierarchy, const ClueFinder& finder) {
  return GraphBuilder(hierarchy, finder).build();
}

}  // namespace capuchin::ownership
