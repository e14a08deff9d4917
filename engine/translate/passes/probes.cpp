#include "translate/passes/probes.h"

#include <algorithm>

#include "translate/passes/edges.h"

namespace capuchin::translate {
namespace {

constexpr dex::MemberRef hit{"Lcapuchin/jvm/Probes;", "hit", "(I)V"};
constexpr dex::MemberRef tick{"Lcapuchin/jvm/Work;", "tick", "()V"};
constexpr dex::MemberRef caught{"Lcapuchin/jvm/Work;", "caught", "()V"};

// In a stack trace, the call shows at the start of its block.
dex::Instruction call_at_start(const dex::Block& block, const dex::MemberRef& method) {
  dex::Instruction call{.op = dex::Op::invoke_static, .member = method};
  if (!block.instructions.empty()) {
    call.address = block.instructions.front().address;
    call.line = block.instructions.front().line;
  }
  return call;
}

std::vector<std::uint32_t> lines_of(const dex::Block& block) {
  std::vector<std::uint32_t> lines;
  for (const dex::Instruction& instruction : block.instructions) {
    // A move-exception may only inherit the line of whatever lies before it in the file.
    if (instruction.line != 0 && instruction.op != dex::Op::move_exception) {
      lines.push_back(instruction.line);
    }
  }
  std::ranges::sort(lines);
  lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
  return lines;
}

}  // namespace

std::vector<Probe> describe_probes(const dex::Code& code) {
  std::vector<Probe> of_block(code.blocks.size());
  for (const dex::BlockId id : code.layout) {
    const dex::Block& block = code.blocks[id];
    of_block[id].is_block = !block.instructions.empty();
    if (of_block[id].is_block) of_block[id].address = block.instructions.front().address;
    of_block[id].lines = lines_of(block);
    if (block.successors.size() < 2) continue;
    const dex::Few<dex::BlockId> outcomes = outcomes_of(block);
    if (outcomes.size() < 2) continue;
    const dex::Instruction& branch = block.instructions.back();
    for (const dex::BlockId outcome : outcomes) {
      of_block[outcome].is_branch = true;
      if (code.blocks[outcome].instructions.empty()) of_block[outcome].address = branch.address;
      of_block[outcome].branch_line = code.has_lines ? branch.line : branch.address;
    }
  }

  std::vector<Probe> probes;
  probes.reserve(code.layout.size());
  for (const dex::BlockId id : code.layout) probes.push_back(std::move(of_block[id]));
  return probes;
}

std::uint32_t add_probes(dex::Code& code, std::uint32_t first_number) {
  std::uint32_t next_number = first_number;
  const dex::Register number = code.new_register();
  for (const dex::BlockId id : code.layout) {
    dex::Block& block = code.blocks[id];
    dex::Few<dex::Instruction> added(2);
    added[0] = {.op = dex::Op::constant, .type = 'I', .result = number, .literal = next_number++};
    added[1] = call_at_start(block, hit);
    added[1].operands = {number};
    added[0].line = added[1].line;  // for a tick that is put before it
    block.prepend(std::move(added));
  }
  return next_number;
}

void add_loop_ticks(dex::Code& code) {
  const std::vector<dex::BlockId> heads = dex::loop_heads(code);
  if (heads.empty()) return;
  for (const dex::BlockId head : heads) {
    code.blocks[head].prepend({call_at_start(code.blocks[head], tick)});
  }
  for (dex::Block& block : code.blocks) {
    if (block.is_handler()) block.prepend({call_at_start(block, caught)});
  }
}

}  // namespace capuchin::translate
