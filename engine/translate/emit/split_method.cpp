#include "translate/emit/split_method.h"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "dex/access.h"
#include "translate/emit/short_blocks.h"

namespace capuchin::translate {
namespace {

using enum Bytecode;
using Local = Assembler::Local;

constexpr std::string_view part_descriptor = "(I[I[J[F[D[Ljava/lang/Object;)I";
constexpr std::size_t part_size = 32000;
// The most that a way into a block, or out of it, adds to its part.
constexpr std::size_t way_size = 24;
constexpr int returned = -1;

class Splitter {
 public:
  Splitter(const ClassContext& context, dex::Code& code)
      : context_(context),
        code_(code),
        method_(analyse_in_short_blocks(code)),
        position_(code.blocks.size()) {
    for (int i = 0; i < std::ssize(code.layout); ++i) position_[code.layout[i]] = i;
    choose_parts();
    for (Part& part : parts_) find_exits(part);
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

  // What each block may take in a part, at the most.
  std::vector<std::size_t> block_sizes() {
    Assembler trial(context_.pool, Jumps::far);
    Frame frame(trial, layout_);
    BodyWriter body(context_, method_, trial);
    body.instructions().keep_registers_in(frame);
    std::vector<std::size_t> sizes;
    for (const dex::BlockId& id : code_.layout) {
      const std::size_t start = trial.position();
      body.write({&id, 1}, [&](std::optional<Kind> kind) { write_return(trial, frame, kind); });
      const dex::Few<dex::BlockId> next = dex::next_blocks(code_, id);
      const std::size_t ways = 1 + std::set(next.begin(), next.end()).size();
      sizes.push_back(trial.position() - start + ways * way_size);
    }
    return sizes;
  }

  void choose_parts() {
    const std::vector<std::size_t> sizes = block_sizes();
    const std::size_t total = std::reduce(sizes.begin(), sizes.end());
    const std::size_t even_size = total / (total / part_size + 1);
    parts_.emplace_back();
    std::size_t filled = 0;
    for (int i = 0; i < std::ssize(sizes); ++i) {
      if (filled > even_size && !is_for_loop(i)) {
        parts_.push_back({.begin = i});
        filled = 0;
      }
      filled += sizes[i];
      parts_.back().end = i + 1;
    }
  }

  void find_exits(Part& part) {
    for (int i = part.begin; i < part.end; ++i) {
      for (const dex::BlockId next : dex::next_blocks(code_, code_.layout[i])) {
        if (contains(part, i) && contains(part, position_[next])) continue;
        if (contains(part, i)) part.exits.insert(position_[next]);
        entries_.insert(position_[next]);
      }
    }
  }

  static void write_return(Assembler& out, Frame& frame, std::optional<Kind> kind) {
    if (kind) frame.store_result(*kind);
    out.push_int(returned);
    write_plain_return(out, Kind::int32);
  }

  void write_entries(const Part& part, Assembler& out, BodyWriter& body, Frame& frame) const {
    std::vector<Assembler::Case> cases;
    for (const int entry : entries_) {
      if (contains(part, entry)) cases.push_back({entry, out.new_label()});
    }
    out.switch_on(cases, cases.front().target);
    for (const auto& [entry, label] : cases) {
      out.place(label);
      if (block_at(entry).is_handler()) frame.load_result(Kind::reference);
      out.jump(body.label_of(code_.layout[entry]));
    }
  }

  Output write_part(const Part& part) {
    Assembler out(context_.pool, Jumps::far);
    const Local entry = out.new_local(Kind::int32);
    Frame frame(out, layout_);
    BodyWriter body(context_, method_, out);
    body.instructions().keep_registers_in(frame);

    out.load(entry);
    write_entries(part, out, body, frame);
    std::vector<dex::BlockId> blocks;
    for (int i = part.begin; i < part.end; ++i) {
      if (contains(part, i)) blocks.push_back(code_.layout[i]);
    }
    body.write(blocks, [&](std::optional<Kind> kind) { write_return(out, frame, kind); });

    for (const int exit : part.exits) {
      const bool is_handler = block_at(exit).is_handler();
      out.place(body.label_of(code_.layout[exit]), is_handler ? 1 : 0);
      if (is_handler) frame.store_result(Kind::reference);
      out.push_int(exit);
      write_plain_return(out, Kind::int32);
    }
    return finish(out);
  }

  // The parts must have been written, so that the layout is whole.
  Frame make_frame(Assembler& out) {
    std::vector<std::pair<dex::Register, Local>> parameters;
    parameters.reserve(code_.parameters.size());
    for (const auto& [where, type] : code_.parameters)
      parameters.emplace_back(where, out.new_local(kind_of(type.front())));
    Frame frame(out, layout_);
    frame.make_arrays();
    for (const auto& [where, local] : parameters) {
      if (!frame.has(where, local.kind)) continue;
      out.load(local);
      frame.store(where, local.kind);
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
      object.constant ? out.push(Kind::reference, 0) : frame.load(object.where, Kind::reference);
      out.op(monitor.instruction->op == dex::Op::monitor_enter ? monitorenter : monitorexit, -1);
      out.push_int(entry + 1);
      out.jump(again);
      out.place(other, 1);
    }
  }

  Output write_loop(const std::vector<MethodPart>& written) {
    Assembler out(context_.pool, Jumps::far);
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
      frame.push_arrays();
      out.invoke(invokestatic, {context_.definition.type, written[i].name, part_descriptor},
                 (context_.definition.access & dex::access::is_interface) != 0);
      out.jump(again);
      out.place(later, 1);
    }
    out.place(done, 1);
    out.discard(Kind::int32);
    std::optional<Kind> result;
    if (code_.result_type != "V") result = kind_of(code_.result_type.front());
    if (result) frame.load_result(*result);
    if (result == Kind::reference) out.op(checkcast, 0, context_.pool.type(code_.result_type));
    write_plain_return(out, result);
    return finish(out);
  }

  const ClassContext& context_;
  const dex::Code& code_;
  AnalysedCode method_;
  std::vector<int> position_;
  std::vector<Part> parts_;
  std::set<int> entries_{0};
  Frame::Layout layout_;
};

}  // namespace

WrittenMethod split_method(const ClassContext& context, dex::Code code,
                           std::string_view part_prefix) {
  return Splitter(context, code).write(part_prefix);
}

}  // namespace capuchin::translate
