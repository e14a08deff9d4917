#include "translate/emit/split_method.h"

#include <map>
#include <set>
#include <utility>

#include "dex/access.h"
#include "dex/descriptor.h"
#include "translate/emit/body_writer.h"

namespace capuchin::translate {
namespace {

using enum Bytecode;
using Local = Assembler::Local;
using Variable = std::pair<dex::Register, Kind>;

constexpr std::string_view part_descriptor = "(I[I[J[F[D[Ljava/lang/Object;)I";
constexpr std::array<std::string_view, all_kinds.size()> array_types{"[I", "[J", "[F", "[D",
                                                                     "[Ljava/lang/Object;"};
constexpr std::size_t part_size = 24000;
constexpr std::size_t longest_block = 32;
constexpr int returned = -1;

bool is_monitor(const dex::Instruction& instruction) {
  return instruction.op == dex::Op::monitor_enter || instruction.op == dex::Op::monitor_exit;
}

// Cuts instructions into short rows, with each monitor instruction alone in its row.
std::vector<dex::Block> cut_up(std::vector<dex::Instruction> instructions) {
  std::vector<dex::Block> rows(1);
  for (dex::Instruction& instruction : instructions) {
    if (!is_monitor(instruction)) {
      if (rows.back().instructions.size() == longest_block) rows.emplace_back();
      rows.back().instructions.push_back(std::move(instruction));
      continue;
    }
    // Null must fail in the part, where the handlers are.
    dex::Instruction null_check = instruction;
    null_check.op = dex::Op::invoke_virtual;
    null_check.member = {dex::object_type, "getClass", "()Ljava/lang/Class;"};
    rows.back().instructions.push_back(std::move(null_check));
    instruction.handlers.reset();
    rows.push_back({.instructions = {std::move(instruction)}});
    rows.emplace_back();
  }
  return rows;
}

void shorten_blocks(dex::Code& code) {
  for (const dex::BlockId id : std::exchange(code.layout, {})) {
    std::vector<dex::Block> rows = cut_up(std::move(code.blocks[id].instructions));
    rows.back().successors = std::move(code.blocks[id].successors);
    rows.back().keys = std::move(code.blocks[id].keys);
    code.blocks[id] = std::move(rows.front());
    code.layout.push_back(id);
    for (std::size_t i = 1; i < rows.size(); ++i) {
      const dex::BlockId row = code.add_block(std::move(rows[i]));
      code.blocks[code.layout.back()].successors = {row};
      code.layout.push_back(row);
    }
  }
}

// The arrays that carry variables between parts. Element 0 is for a result or an exception.
class Frame {
 public:
  explicit Frame(Assembler& out) : out_(out) {
    for (const Kind kind : all_kinds) array(kind) = out.new_local(Kind::reference);
  }

  Local& array(Kind kind) { return arrays_[static_cast<int>(kind)]; }

  void save(Local local, int index) {
    out_.load(array(local.kind));
    out_.push_int(index);
    out_.load(local);
    out_.store_element(letter_of(local.kind));
  }

  void save_top_of_stack(Kind kind) {
    std::optional<Local>& spare = spares_[static_cast<int>(kind)];
    if (!spare) spare = out_.new_local(kind);
    out_.store(*spare);
    save(*spare, 0);
  }

  void fetch(Kind kind, int index) {
    out_.load(array(kind));
    out_.push_int(index);
    out_.load_element(letter_of(kind));
  }

 private:
  Assembler& out_;
  std::array<Local, all_kinds.size()> arrays_{};
  std::array<std::optional<Local>, all_kinds.size()> spares_;
};

class Splitter {
 public:
  Splitter(const ClassContext& context, const dex::Code& code)
      : context_(context), code_(code), method_(code), position_(code.blocks.size()) {
    for (int i = 0; i < std::ssize(code.layout); ++i) position_[code.layout[i]] = i;
    method_.monitors.reset();  // The parts hold none.
    choose_parts();
    for (Part& part : parts_) find_exits(part);
    add_entry(0);
  }

  WrittenMethod write(std::string_view part_prefix) {
    WrittenMethod written;
    for (const Part& part : parts_) {
      written.parts.push_back({fmt::format("{}{}", part_prefix, written.parts.size()),
                               part_descriptor, write_part(part)});
    }
    written.code = write_loop(written.parts);
    return written;
  }

 private:
  // Blocks are named by their position in the layout.
  struct Part {
    int begin = 0;
    int end = 0;
    std::set<int> exits;
  };

  static Output finish(Assembler& out) {
    std::optional<Output> code = out.finish();
    if (!code) throw DoesNotFit("it is too long, even in parts");
    return std::move(*code);
  }

  const dex::Block& block_at(int position) const { return code_.blocks[code_.layout[position]]; }

  // A monitor must be left in the frame that entered it, so the loop runs these blocks itself.
  bool is_for_loop(int position) const {
    const std::vector<dex::Instruction>& instructions = block_at(position).instructions;
    return !instructions.empty() && is_monitor(instructions.front());
  }

  bool contains(const Part& part, int position) const {
    return position >= part.begin && position < part.end && !is_for_loop(position);
  }

  void choose_parts() {
    Assembler trial(context_.pool, Jumps::far);
    const std::vector<std::size_t> starts =
        BodyWriter(context_, method_, trial).write(code_.layout, [](std::optional<Kind>) {});
    const std::size_t even_size = trial.position() / (trial.position() / part_size + 1);
    parts_.emplace_back();
    for (int i = 0; i < std::ssize(starts); ++i) {
      if (starts[i] - starts[parts_.back().begin] > even_size && !is_for_loop(i)) {
        parts_.push_back({.begin = i});
      }
      parts_.back().end = i + 1;
    }
  }

  void find_exits(Part& part) {
    for (int i = part.begin; i < part.end; ++i) {
      for (const dex::BlockId next : dex::next_blocks(code_, code_.layout[i])) {
        if (contains(part, i) && contains(part, position_[next])) continue;
        if (contains(part, i)) part.exits.insert(position_[next]);
        add_entry(position_[next]);
      }
    }
  }

  void add_entry(int position) {
    if (!entries_.insert(position).second) return;
    const Live& live = method_.typed[code_.layout[position]].live_on_entry;
    for (dex::Register where = 0; where < live.size(); ++where) {
      for (const Kind kind : all_kinds) {
        if (live[where].has(kind)) carried_.try_emplace({where, kind}, carried_.size() + 1);
      }
    }
  }

  void write_entries(const Part& part, Assembler& out, BodyWriter& body, Frame& frame) const {
    std::vector<Assembler::Case> cases;
    for (const int entry : entries_) {
      if (contains(part, entry)) cases.push_back({entry, out.new_label()});
    }
    out.switch_on(cases, cases.front().target);
    for (const auto& [entry, label] : cases) {
      out.place(label);
      if (block_at(entry).is_handler()) frame.fetch(Kind::reference, 0);
      out.jump(body.label_of(code_.layout[entry]));
    }
  }

  Output write_part(const Part& part) const {
    Assembler out(context_.pool, Jumps::far);
    const Local entry = out.new_local(Kind::int32);
    Frame frame(out);
    BodyWriter body(context_, method_, out);
    InstructionWriter& instructions = body.instructions();
    instructions.cast_arrays();

    for (const auto& [variable, index] : carried_) {
      frame.fetch(variable.second, index);
      out.store(instructions.local(variable.first, variable.second));
    }
    out.load(entry);
    write_entries(part, out, body, frame);
    std::vector<dex::BlockId> blocks;
    for (int i = part.begin; i < part.end; ++i) {
      if (contains(part, i)) blocks.push_back(code_.layout[i]);
    }
    body.write(blocks, [&](std::optional<Kind> kind) {
      if (kind) frame.save_top_of_stack(*kind);
      out.push_int(returned);
      write_plain_return(out, Kind::int32);
    });

    const Label leave = out.new_label();
    for (const int exit : part.exits) {
      const bool is_handler = block_at(exit).is_handler();
      out.place(body.label_of(code_.layout[exit]), is_handler ? 1 : 0);
      if (is_handler) frame.save_top_of_stack(Kind::reference);
      out.push_int(exit);
      out.jump(leave);
    }
    out.place(leave, 1);
    for (const auto& [variable, index] : carried_) {
      frame.save(instructions.local(variable.first, variable.second), index);
    }
    write_plain_return(out, Kind::int32);
    return finish(out);
  }

  Frame make_frame(Assembler& out) const {
    std::map<Variable, Local> parameters;
    for (const auto& [where, type] : code_.parameters) {
      parameters[{where, kind_of(type.front())}] = out.new_local(kind_of(type.front()));
    }
    Frame frame(out);
    for (const Kind kind : all_kinds) {
      out.push_int(std::ssize(carried_) + 1);
      out.new_array(array_types[static_cast<int>(kind)]);
      out.store(frame.array(kind));
    }
    for (const auto& [variable, local] : parameters) {
      if (carried_.contains(variable)) frame.save(local, carried_.at(variable));
    }
    return frame;
  }

  // The position to go on with is on the stack.
  void write_monitors(Assembler& out, Frame& frame, Label again) const {
    for (const int entry : entries_) {
      if (!is_for_loop(entry)) continue;
      const Label other = out.new_label();
      out.op(dup, 1);
      out.push_int(entry);
      out.jump_if(opposite(if_icmpeq), other);
      out.discard(Kind::int32);
      const TypedInstruction& monitor = method_.typed[code_.layout[entry]].instructions.front();
      const Use& object = monitor.uses.front();
      object.constant ? out.push(Kind::reference, 0)
                      : frame.fetch(Kind::reference, carried_.at({object.where, Kind::reference}));
      out.op(monitor.instruction->op == dex::Op::monitor_enter ? monitorenter : monitorexit, -1);
      out.push_int(entry + 1);
      out.jump(again);
      out.place(other, 1);
    }
  }

  Output write_loop(const std::vector<MethodPart>& written) const {
    Assembler out(context_.pool, Jumps::near);
    Frame frame = make_frame(out);
    const Label again = out.new_label();
    const Label done = out.new_label();
    out.push_int(0);
    out.place(again, 1);
    out.op(dup, 1);
    out.jump_if(iflt, done);
    write_monitors(out, frame, again);
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      const Label later = out.new_label();
      out.op(dup, 1);
      out.push_int(parts_[i].end);
      out.jump_if(if_icmpge, later);
      for (const Kind kind : all_kinds) out.load(frame.array(kind));
      out.invoke(invokestatic, {context_.definition.type, written[i].name, part_descriptor},
                 (context_.definition.access & dex::access::is_interface) != 0);
      out.jump(again);
      out.place(later, 1);
    }
    out.place(done, 1);
    out.discard(Kind::int32);
    std::optional<Kind> result;
    if (code_.result_type != "V") result = kind_of(code_.result_type.front());
    if (result) frame.fetch(*result, 0);
    if (result == Kind::reference) out.op(checkcast, 0, context_.pool.type(code_.result_type));
    write_plain_return(out, result);
    return finish(out);
  }

  const ClassContext& context_;
  const dex::Code& code_;
  AnalysedCode method_;
  std::vector<int> position_;
  std::vector<Part> parts_;
  std::set<int> entries_;
  std::map<Variable, int> carried_;  // To its index in the frame.
};

}  // namespace

WrittenMethod split_method(const ClassContext& context, dex::Code code,
                           std::string_view part_prefix) {
  shorten_blocks(code);
  return Splitter(context, code).write(part_prefix);
}

}  // namespace capuchin::translate
