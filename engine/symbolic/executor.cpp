#include "symbolic/executor.h"

#include <algorithm>
#include <deque>
#include <unordered_map>

#include "dex/descriptor.h"
#include "symbolic/arithmetic.h"

namespace capuchin::symbolic {
namespace {

using dex::Instruction;
using dex::Op;

// Getters, setters and the like are always followed.
constexpr std::size_t small_method_size = 30;
constexpr std::size_t max_array_length = 64;
constexpr std::size_t max_waiting = 400;
// An outcome is sought from two paths, since the first may rule it out; and in a helper that is
// called with many constants, for so many of them.
constexpr int tries_per_condition = 2;
constexpr int tries_per_outcome = 40;

bool is_small(const dex::Code& code) {
  std::size_t size = 0;
  for (const dex::Block& block : code.blocks) size += block.instructions.size();
  return size <= small_method_size;
}

bool throws(const dex::Block& block) {
  return !block.instructions.empty() && block.instructions.back().op == Op::throw_exception;
}

Frame frame_for(const Invocation& call, const dex::Code& code, int depth) {
  Frame frame{call.method,  &code, code.layout.front(), 0, std::vector<Value>(code.register_count),
              std::nullopt, depth};
  for (std::size_t index = 0; index < std::min(code.parameters.size(), call.arguments.size());
       ++index)
    frame.registers.at(code.parameters[index].where) = call.arguments[index];
  return frame;
}

class Executor {
 public:
  Executor(Program& program, Library& library, Solver& solver, const Bounds& bounds)
      : program_(program), library_(library), solver_(solver), bounds_(bounds) {}

  std::size_t run(Path start, const std::function<void(const Path&)>& on_end) {
    waiting_.emplace_back(std::move(start), Expr(true));
    for (; !waiting_.empty(); waiting_.pop_front()) {
      path_ = std::move(waiting_.front().first);
      if (steps_ < bounds_.steps) require(waiting_.front().second, PathEnd::impossible);
      while (!path_.end) step();
      on_end(path_);
    }
    return steps_;
  }

 private:
  Frame& frame() { return path_.frames.back(); }
  const Value& operand(const Instruction& instruction, std::size_t index) {
    return frame().registers[instruction.operands[index]];
  }

  void require(const Expr& condition, PathEnd otherwise) {
    const auto is_same = [&](const Expr& known) { return known.hash() == condition.hash(); };
    if (path_.end || condition.is_constant() || std::ranges::any_of(path_.conditions, is_same))
      return;
    path_.conditions.push_back(condition);
    const Solution solution = solver_.satisfy(path_.conditions, path_.values);
    if (solution == Solution::found) return;
    path_.conditions.pop_back();
    path_.end = solution == Solution::impossible ? otherwise : PathEnd::unsolved;
  }

  void dereference(const Value& value) {
    if (value.present) require(*value.present, PathEnd::threw);
  }

  static void enter(Path& path, dex::BlockId block) {
    path.frames.back().block = block;
    path.frames.back().next = 0;
  }

  void step() {
    if (path_.frames.empty()) path_.end = PathEnd::returned;
    if (path_.steps >= bounds_.steps_per_path) path_.end = PathEnd::too_long;
    if (steps_ >= bounds_.steps) path_.end = PathEnd::out_of_steps;
    if (path_.end) return;
    ++steps_;
    ++path_.steps;
    const dex::Block& block = frame().code->blocks[frame().block];
    if (frame().next == block.instructions.size()) {
      enter(path_, block.successors.at(0));
      return;
    }
    const Instruction& instruction = block.instructions[frame().next++];
    if (dex::is_if(instruction.op) || dex::is_switch(instruction.op)) {
      branch(instruction, block);
    } else if (dex::is_invoke(instruction.op)) {
      invoke(instruction);
    } else if (instruction.op == Op::throw_exception) {
      path_.end = PathEnd::threw;
    } else if (instruction.op == Op::return_from) {
      const Value result = instruction.operands.empty() ? Value() : operand(instruction, 0);
      const std::optional<dex::Register> target = frame().result;
      path_.frames.pop_back();
      set(target, result);
    } else {
      set(instruction.result, value_of(instruction));
    }
  }

  void set(std::optional<dex::Register> target, Value value) {
    if (target) frame().registers[*target] = std::move(value);
  }

  // One for each of the block's successors; or none, if they depend on what is unknown.
  std::vector<Expr> conditions_of(const Instruction& instruction, const dex::Block& block) {
    if (dex::is_if(instruction.op)) {
      const std::optional<Expr> jumps = condition_of(instruction, frame().registers);
      return jumps ? std::vector{!*jumps, *jumps} : std::vector<Expr>();
    }
    const std::optional<Expr> number = operand(instruction, 0).as(Sort::int32);
    if (!number) return {};
    std::vector<Expr> conditions{Expr(true)};
    for (const std::int32_t key : block.keys) {
      conditions.push_back(equal(*number, Expr(key)));
      conditions.front() = both(conditions.front(), !conditions.back());
    }
    return conditions;
  }

  void fork(dex::BlockId block, const Expr& condition) {
    if (waiting_.size() < max_waiting) enter(waiting_.emplace_back(path_, condition).first, block);
  }

  void branch(const Instruction& instruction, const dex::Block& block) {
    const dex::MemberRef& method = frame().method->ref;
    const Fingerprint site =
        fingerprint(method.owner, method.name, method.descriptor, instruction.address);
    const std::vector<Expr> conditions = conditions_of(instruction, block);
    if (conditions.empty()) {
      branch_blindly(site, block);
      return;
    }
    const auto taken = std::ranges::find_if(
        conditions, [&](const Expr& each) { return holds(each, path_.values); });
    for (std::size_t way = 0; way < conditions.size(); ++way) {
      const Expr& condition = conditions[way];
      if (condition.is_constant()) continue;
      const bool is_wanted =
          visits_[fingerprint(site, way, condition.hash())]++ < tries_per_condition;
      if (is_wanted && &condition != &*taken &&
          visits_[fingerprint(site, way, "tries")]++ < tries_per_outcome)
        fork(block.successors[way], condition);
    }
    require(*taken, PathEnd::impossible);
    enter(path_, block.successors[static_cast<std::size_t>(taken - conditions.begin())]);
  }

  // Takes the way that has been taken least, which also leaves loops. A way straight to a throw
  // tells nothing of the inputs.
  void branch_blindly(Fingerprint site, const dex::Block& block) {
    std::vector<dex::BlockId> ways(block.successors.begin(), block.successors.end());
    const auto is_dead_end = [&](dex::BlockId way) { return throws(frame().code->blocks[way]); };
    if (!std::ranges::all_of(ways, is_dead_end)) std::erase_if(ways, is_dead_end);
    const dex::BlockId taken = std::ranges::min(
        ways, {}, [&](dex::BlockId way) { return visits_[fingerprint(site, way)]; });
    for (const dex::BlockId way : ways) {
      int& visits = visits_[fingerprint(site, way)];
      if (way != taken && visits == 0) fork(way, Expr(true));
      if (way == taken || visits == 0) ++visits;
    }
    enter(path_, taken);
  }

  void invoke(const Instruction& instruction) {
    Invocation invocation{};
    for (const dex::Register each : instruction.operands)
      invocation.arguments.push_back(frame().registers[each]);
    dex::MemberRef target = instruction.member;
    if (instruction.has_receiver() && !invocation.arguments.empty()) {
      dereference(invocation.arguments.front());
      const Object* receiver = path_.object_of(invocation.arguments.front());
      if (receiver != nullptr &&
          (instruction.op == Op::invoke_virtual || instruction.op == Op::invoke_interface))
        target.owner = receiver->type;
    }
    const Call call{instruction.member, invocation.arguments, path_,
                    [this](const Expr& condition) { require(condition, PathEnd::threw); }};
    invocation.method = program_.find(target);
    const bool is_modelled =
        invocation.method == nullptr || library_.stands_in_for(invocation.method);
    const dex::Code* code = is_modelled ? nullptr : program_.code_of(invocation.method);
    if (code == nullptr) {
      const std::optional<Value> modelled = library_.result_of(call);
      set(instruction.result, modelled ? *modelled : result_in_java(call).value_or(Value()));
      return;
    }
    const auto any_argument = [&](const auto& is_so) {
      return std::ranges::any_of(invocation.arguments, is_so);
    };
    const bool is_cheap = is_small(*code) && !is_library_type(invocation.method->ref.owner) &&
                          frame().depth < bounds_.depth / 2 &&
                          (instruction.result ||
                           any_argument([](const Value& each) { return each.object.has_value(); }));
    const bool follows =
        is_cheap || any_argument([&](const Value& each) { return path_.depends_on_input(each); }) ||
        library_.is_of_interest(call, invocation.method);
    if (!follows || frame().depth >= bounds_.depth) {
      set(instruction.result, {});
      return;
    }
    path_.frames.push_back(frame_for(invocation, *code, frame().depth + 1));
    frame().result = instruction.result;
  }

  Value value_of(const Instruction& instruction) {
    const Op op = instruction.op;
    if (op == Op::move) return operand(instruction, 0);
    if (op == Op::constant)
      return Value::of(Expr(instruction.literal)
                           .converted(dex::is_wide(instruction.type) ? Sort::int64 : Sort::int32));
    if (op == Op::const_string) return Value::of(Expr(dex::to_utf8(instruction.text)));
    if (op == Op::const_class) return {.class_literal = instruction.text};
    if (op == Op::new_instance) return path_.add_object({instruction.text});
    if (op == Op::check_cast || op == Op::instance_of) return test_type(instruction);
    if (dex::is_field_access(op)) return access_field(instruction);
    if (op == Op::array_get || op == Op::array_put ||
        (op >= Op::array_length && op <= Op::fill_array_data))
      return access_array(instruction);
    if (op >= Op::negate || op == Op::compare_less || op == Op::compare_greater)
      return computed(instruction, frame().registers);
    return {};
  }

  // An input is taken to be of the class that the code hopes for.
  Value test_type(const Instruction& instruction) {
    Value value = operand(instruction, 0);
    const Object* object = path_.object_of(value);
    const bool is_input = object != nullptr && path_.inputs.contains(object->input);
    if (is_input && !program_.hierarchy().is_subtype(object->type, instruction.text))
      path_.changing(value)->type = path_.inputs[object->input].narrowed_to = instruction.text;
    if (instruction.op == Op::check_cast) return value;
    return is_input ? Value::truth(value.present.value_or(Expr(true))) : Value();
  }

  Value access_field(const Instruction& instruction) {
    const dex::MemberRef& field = instruction.member;
    if (instruction.op == Op::static_put)
      return path_.statics[{field.owner, field.name}] = operand(instruction, 0);
    if (instruction.op == Op::static_get) {
      if (const auto found = path_.statics.find({field.owner, field.name});
          found != path_.statics.end())
        return found->second;
      const std::optional<Constant> constant = program_.initial_value(field);
      return constant ? Value::of(Expr(*constant)) : Value();
    }
    const Value owner = operand(instruction, 0);
    dereference(owner);
    const Object* object = path_.object_of(owner);
    if (object == nullptr) return {};
    const std::string name(field.name);
    if (instruction.op == Op::instance_put)
      return path_.changing(owner)->fields[name] = operand(instruction, 1);
    if (object->fields.contains(name)) return object->fields.at(name);
    return part_of_input(owner, name, field.descriptor);
  }

  // Unknown unless the owner is an input.
  Value part_of_input(const Value& owner, const std::string& name, std::string_view type) {
    const std::string holder = path_.object_of(owner)->input;
    if (holder.empty() || !(sort_of(type) || library_.looks_into(holder))) return {};
    Value part = path_.read_input(holder + input_separator + name, type);
    return path_.changing(owner)->fields[name] = std::move(part);
  }

  std::size_t index_in(const Instruction& instruction, std::size_t number) {
    return static_cast<std::size_t>(
        operand(instruction, number).expr.value_or(Expr()).as<std::int32_t>().value_or(-1));
  }

  Value access_array(const Instruction& instruction) {
    if (instruction.op == Op::new_array || instruction.op == Op::filled_new_array) {
      std::vector<Value> items;
      for (const dex::Register each : instruction.operands)
        items.push_back(frame().registers[each]);
      if (instruction.op == Op::filled_new_array)
        return path_.add_object({.type = instruction.text, .items = items});
      const std::size_t length = index_in(instruction, 0);
      return path_.add_object({.type = instruction.text,
                               .items = length > max_array_length
                                            ? std::nullopt
                                            : std::optional(std::vector<Value>(length))});
    }
    const Value array = operand(instruction, 0);
    dereference(array);
    Object* object = path_.changing(array);
    if (object != nullptr && instruction.op == Op::array_get &&
        library_.looks_into(object->input) && object->type.starts_with('[') &&
        index_in(instruction, 1) < max_array_length)
      return part_of_input(array, "[" + std::to_string(index_in(instruction, 1)) + "]",
                           object->type.substr(1));
    if (object == nullptr || !object->items) return {};
    std::vector<Value>& items = *object->items;
    if (instruction.op == Op::array_length)
      return Value::of(Expr(static_cast<std::int32_t>(items.size())));
    const std::size_t index = instruction.operands.size() > 1 ? index_in(instruction, 1) : SIZE_MAX;
    if (index < items.size())
      return instruction.op == Op::array_get ? items[index]
                                             : items[index] = operand(instruction, 2);
    if (instruction.op != Op::array_get) std::ranges::fill(items, Value());
    return {};
  }

  Program& program_;
  Library& library_;
  Solver& solver_;
  const Bounds& bounds_;
  Path path_;
  std::deque<std::pair<Path, Expr>> waiting_;  // each with what must hold to go on with it
  std::unordered_map<Fingerprint, int> visits_;
  std::size_t steps_ = 0;
};

}  // namespace

std::size_t execute(Path start, std::span<const Invocation> calls, Program& program,
                    Library& library, Solver& solver, const Bounds& bounds,
                    const std::function<void(const Path&)>& on_end) {
  // The first call goes on top, and each returns into the start of the next.
  for (std::size_t left = calls.size(); left > 0; --left) {
    if (const dex::Code* code = program.code_of(calls[left - 1].method))
      start.frames.push_back(frame_for(calls[left - 1], *code, 0));
  }
  return Executor(program, library, solver, bounds).run(std::move(start), on_end);
}

}  // namespace capuchin::symbolic
