#include "dex/code/code.h"

#include <algorithm>
#include <map>

#include "dex/access.h"
#include "dex/code/code_item.h"
#include "dex/descriptor.h"

namespace capuchin::dex {
namespace {

bool falls_through(Op op) {
  return op != Op::jump && op != Op::return_from && op != Op::throw_exception;
}

// Builds the blocks that can be reached from the entry.
class GraphBuilder {
 public:
  GraphBuilder(const DexFile& file, const CodeItem& item, Code& code)
      : item_(item),
        code_(code),
        decoded_(decode(file, item.units)),
        starts_block_(decoded_.size()),
        block_at_(decoded_.size()),
        list_of_try_(item.tries.size()) {}

  void build() {
    assign_lines();
    mark_block_starts();
    ordinary_block(0);
    while (!unfilled_.empty()) {
      const std::size_t first = unfilled_.back();
      unfilled_.pop_back();
      fill(first);
    }
    for (const std::optional<BlockId>& block : block_at_) {
      if (block) code_.layout.push_back(*block);
    }
    for (const auto& [index, block] : added_handlers_) code_.layout.push_back(block);
  }

 private:
  // Of several positions at one address, Android reports the last.
  void assign_lines() {
    auto position = item_.positions.begin();
    std::uint32_t line = 0;
    for (DecodedInstruction& each : decoded_) {
      while (position != item_.positions.end() && position->address <= each.instruction.address) {
        line = (position++)->line;
      }
      each.instruction.line = line;
    }
  }

  std::size_t index_at(std::uint32_t address) const {
    const auto found = std::ranges::lower_bound(
        decoded_, address, {}, [](const auto& each) { return each.instruction.address; });
    if (found == decoded_.end() || found->instruction.address != address) {
      throw InvalidCode(fmt::format("there is no instruction at {:#x}", address));
    }
    return found - decoded_.begin();
  }

  void mark_block_starts() {
    starts_block_[index_at(0)] = true;
    for (const DecodedInstruction& each : decoded_) {
      for (const std::uint32_t target : each.targets) starts_block_[index_at(target)] = true;
    }
    for (const CodeItem::Try& range : item_.tries) {
      for (const CodeItem::Catch& each : range.catches)
        starts_block_[index_at(each.address)] = true;
    }
  }

  BlockId block_for(std::size_t index) {
    if (!block_at_[index]) {
      block_at_[index] = code_.add_block({});
      unfilled_.push_back(index);
    }
    return *block_at_[index];
  }

  BlockId ordinary_block(std::uint32_t address) {
    const std::size_t index = index_at(address);
    if (decoded_[index].instruction.op == Op::move_exception) {
      throw InvalidCode("move-exception is reached without an exception");
    }
    return block_for(index);
  }

  BlockId handler_block(std::uint32_t address) {
    const std::size_t index = index_at(address);
    const BlockId body = block_for(index);
    if (decoded_[index].instruction.op == Op::move_exception) return body;
    const auto [added, is_new] = added_handlers_.try_emplace(index);
    if (is_new) {
      added->second = code_.add_block(
          {.instructions = {{.op = Op::move_exception, .address = address}}, .successors = {body}});
    }
    return added->second;
  }

  std::optional<std::uint32_t> handlers_at(std::uint32_t address) {
    const auto range = std::ranges::upper_bound(item_.tries, address, {}, &CodeItem::Try::end);
    if (range == item_.tries.end() || range->begin > address) return std::nullopt;
    std::optional<std::uint32_t>& list = list_of_try_[range - item_.tries.begin()];
    if (!list) {
      list = static_cast<std::uint32_t>(code_.handler_lists.size());
      code_.handler_lists.emplace_back();
      for (const CodeItem::Catch& each : range->catches) {
        code_.handler_lists.back().push_back({each.type, handler_block(each.address)});
      }
    }
    return list;
  }

  void check_registers(const Instruction& instruction) const {
    const auto exists = [&](Register each) { return each < code_.register_count; };
    if ((instruction.result && !exists(*instruction.result)) ||
        !std::ranges::all_of(instruction.operands, exists)) {
      throw InvalidCode("a register is out of range");
    }
  }

  void append(Block& block, Instruction instruction) {
    check_registers(instruction);
    if (instruction.op == Op::move_exception && !block.instructions.empty()) {
      throw InvalidCode("move-exception is reached without an exception");
    }
    if (instruction.op != Op::move_result) {
      // Compilers cover a monitor-exit with its own handler, a cycle that is never taken.
      if (instruction.can_throw() && instruction.op != Op::monitor_exit) {
        instruction.handlers = handlers_at(instruction.address);
      }
      block.instructions.push_back(std::move(instruction));
      return;
    }
    Instruction* call = block.instructions.empty() ? nullptr : &block.instructions.back();
    if (call == nullptr || !(is_invoke(call->op) || call->op == Op::filled_new_array) ||
        call->result || call->member.descriptor.ends_with(")V")) {
      throw InvalidCode("move-result has no result to take");
    }
    call->result = instruction.result;
  }

  bool runs_on(std::size_t index) const {
    const DecodedInstruction& current = decoded_[index];
    return falls_through(current.instruction.op) && current.targets.empty() &&
           index + 1 < decoded_.size() && !starts_block_[index + 1] &&
           decoded_[index + 1].instruction.address == current.next_address;
  }

  void fill(std::size_t first) {
    constexpr std::size_t room_for_passes = 3;
    std::size_t last = first;
    while (runs_on(last)) ++last;
    DecodedInstruction& end = decoded_[last];
    const bool has_next = falls_through(end.instruction.op);

    Block block;
    block.instructions.reserve(last - first + 1 + room_for_passes);
    for (std::size_t i = first; i <= last; ++i) append(block, std::move(decoded_[i].instruction));
    if (has_next) block.successors.push_back(ordinary_block(end.next_address));
    for (const std::uint32_t target : end.targets) {
      block.successors.push_back(ordinary_block(target));
    }
    block.keys = std::move(end.keys);
    code_.blocks[*block_at_[first]] = std::move(block);
  }

  const CodeItem& item_;
  Code& code_;
  std::vector<DecodedInstruction> decoded_;
  std::vector<bool> starts_block_;                // By the index of an instruction,
  std::vector<std::optional<BlockId>> block_at_;  // as are these three.
  std::map<std::size_t, BlockId> added_handlers_;
  Few<std::size_t> unfilled_;
  std::vector<std::optional<std::uint32_t>> list_of_try_;
};

}  // namespace

Code empty_code(const MethodDef& method, std::uint32_t register_count) {
  Prototype prototype(method.ref.descriptor);
  if ((method.access & access::is_static) == 0) {
    prototype.parameters.insert(prototype.parameters.begin(), method.ref.owner);
  }
  Code code{.register_count = register_count, .result_type = prototype.result};
  code.parameters.resize(prototype.parameters.size());
  Register next = register_count;
  for (std::size_t i = prototype.parameters.size(); i-- > 0;) {
    const std::uint32_t width = is_wide(prototype.parameters[i].front()) ? 2 : 1;
    if (next < width) throw InvalidCode("there are fewer registers than parameters");
    next -= width;
    code.parameters[i] = {next, prototype.parameters[i]};
  }
  return code;
}

Code read_code(const DexFile& file, const MethodDef& method, const Hierarchy& hierarchy) {
  CodeItem item = read_code_item(file, method.code_offset);
  for (CodeItem::Try& range : item.tries) {
    std::erase_if(range.catches, [&](const CodeItem::Catch& each) {
      return !each.type.empty() && !hierarchy.is_subtype(each.type, "Ljava/lang/Throwable;");
    });
  }
  Code code = empty_code(method, item.register_count);
  code.has_lines = !item.positions.empty();
  GraphBuilder(file, item, code).build();
  return code;
}

Few<BlockId> next_blocks(const Code& code, BlockId id) {
  Few<BlockId> next = code.blocks[id].successors;
  for (const Instruction& instruction : code.blocks[id].instructions) {
    for (const Handler& handler : code.handlers_of(instruction)) next.push_back(handler.block);
  }
  return next;
}

std::vector<BlockId> loop_heads(const Code& code) {
  enum class Mark : std::uint8_t { unseen, on_path, done };
  struct Visit {
    BlockId block;
    Few<BlockId> pending;
  };

  std::vector<BlockId> heads;
  absl::InlinedVector<Mark, 64> marks(code.blocks.size());
  Few<Visit> path;
  const auto enter = [&](BlockId block) {
    marks[block] = Mark::on_path;
    path.push_back({block, next_blocks(code, block)});
  };
  for (const BlockId root : code.layout) {
    if (marks[root] == Mark::unseen) enter(root);
    while (!path.empty()) {
      Visit& visit = path.back();
      if (visit.pending.empty()) {
        marks[visit.block] = Mark::done;
        path.pop_back();
        continue;
      }
      const BlockId next = visit.pending.back();
      visit.pending.pop_back();
      if (marks[next] == Mark::on_path) heads.push_back(next);
      if (marks[next] == Mark::unseen) enter(next);
    }
  }
  std::ranges::sort(heads);
  heads.erase(std::unique(heads.begin(), heads.end()), heads.end());
  return heads;
}

}  // namespace capuchin::dex
