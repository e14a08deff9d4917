#include "translate/emit/split_method.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "dex/access.h"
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
constexpr std::ptrdiff_t longest_block = 64;
constexpr int returned = -1;

void shorten_blocks(dex::Code& code) {
  std::vector<dex::BlockId> layout;
  for (const dex::BlockId id : code.layout) {
    const std::size_t position = layout.size() + 1;
    layout.push_back(id);
    while (std::ssize(code.blocks[id].instructions) > longest_block) {
      dex::Block& block = code.blocks[id];
      const auto cut = block.instructions.end() - longest_block;
      dex::Block tail{{cut, block.instructions.end()},
                      std::exchange(block.successors, {}),
                      std::exchange(block.keys, {})};
      block.instructions.erase(cut, block.instructions.end());
      layout.push_back(code.add_block(std::move(tail)));
      code.blocks[id].successors = {layout.back()};
    }
    std::reverse(layout.begin() + static_cast<std::ptrdiff_t>(position), layout.end());
  }
  code.layout = std::move(layout);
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

    bool contains(int position) const { return position >= begin && position < end; }
  };

  static Output finish(Assembler& out) {
    std::optional<Output> code = out.finish();
    if (!code) throw DoesNotFit("it is too long, even in parts");
    return std::move(*code);
  }

  const dex::Block& block_at(int position) const { return code_.blocks[code_.layout[position]]; }

  bool holds_monitor(int position) const {
    return !method_.monitors || !(*method_.monitors)[code_.layout[position]].empty();
  }

  void choose_parts() {
    Assembler trial(context_.pool, Jumps::far);
    const std::vector<std::size_t> starts =
        BodyWriter(context_, method_, trial).write(code_.layout, [](std::optional<Kind>) {});
    const std::size_t even_size = trial.position() / (trial.position() / part_size + 1);
    parts_.emplace_back();
    for (int i = 0; i < std::ssize(starts); ++i) {
      if (starts[i] - starts[parts_.back().begin] > even_size && !holds_monitor(i)) {
        parts_.push_back({.begin = i});
      }
      parts_.back().end = i + 1;
    }
  }

  void find_exits(Part& part) {
    for (int i = part.begin; i < part.end; ++i) {
      for (const dex::BlockId next : dex::next_blocks(code_, code_.layout[i])) {
        if (part.contains(position_[next])) continue;
        part.exits.insert(position_[next]);
        add_entry(position_[next]);
      }
    }
  }

  void add_entry(int position) {
    if (holds_monitor(position)) throw DoesNotFit("it is too long, and a monitor spans its parts");
    if (!entries_.insert(position).second) return;
    const std::vector<KindSet>& live = method_.typed[code_.layout[position]].live_on_entry;
    for (dex::Register where = 0; where < live.size(); ++where) {
      for (const Kind kind : all_kinds) {
        if (live[where].has(kind)) carried_.try_emplace({where, kind}, carried_.size() + 1);
      }
    }
  }

  void write_entries(const Part& part, Assembler& out, BodyWriter& body, Frame& frame) const {
    std::vector<Assembler::Case> cases;
    for (const int entry : entries_) {
      if (part.contains(entry)) cases.push_back({entry, out.new_label()});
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
    body.write(std::span(code_.layout).subspan(part.begin, part.end - part.begin),
               [&](std::optional<Kind> kind) {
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

  Output write_loop(const std::vector<MethodPart>& written) const {
    Assembler out(context_.pool, Jumps::near);
    Frame frame = make_frame(out);
    const Label again = out.new_label();
    const Label done = out.new_label();
    out.push_int(0);
    out.place(again, 1);
    out.op(dup, 1);
    out.jump_if(iflt, done);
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
