#include "analysis/callbacks/arguments.h"

#include <algorithm>

#include "analysis/received_intents.h"
#include "base/text.h"
#include "dex/descriptor.h"

namespace capuchin::analysis {
namespace {

using namespace symbolic;

// For all callbacks together, unless that leaves one with less than the least.
constexpr std::size_t all_steps = 12'000'000;
constexpr std::size_t least_steps = 2000;
constexpr std::size_t most_steps = 60'000;
constexpr std::size_t max_questions = 400;
constexpr std::size_t max_inputs = 40;
constexpr std::ptrdiff_t max_input_depth = 3;

// The text of a field that no input leads to.
constexpr std::string_view typed_place = "typed";

std::string_view root_of(std::string_view input) {
  return input.substr(0, input.find_first_of("\n?"));
}

bool is_of_call(std::string_view input) {
  const std::string_view root = root_of(input);
  return root == receiver_place || (!root.empty() && root.front() >= '1' && root.front() <= '9');
}

// An Editable is its text.
std::string_view modelled(std::string_view type) {
  return type == "Landroid/text/Editable;" ? string_type : type;
}

// What a getter of Android's gives for an input is an input too. Any other call gives the unknown.
class CallbackInputs : public Library {
 public:
  CallbackInputs(const std::string& package, const OwnCode& own)
      : intent_({}, package, no_readers_), own_(own) {}

  std::optional<Value> result_of(const symbolic::Call& call) override {
    const Object* receiver = call.path.object_of(call.argument(0));
    const std::string holder = receiver == nullptr ? "" : receiver->input;
    if (!holder.empty() && !is_of_call(holder)) return intent_.result_of(call);
    const std::string_view name = call.method.name;
    const bool is_getter = call.method.descriptor.starts_with("()") && call.arguments.size() == 1 &&
                           (name.starts_with("get") || name.starts_with("is"));
    if (!is_getter) return std::nullopt;
    const std::string_view type = modelled(dex::result_type(call.method.descriptor));
    if (!sort_of(type)) return std::nullopt;
    if (!holder.empty())
      return call.path.read_input(holder + input_separator + std::string(name) + "()", type);
    if (!call.is("getText")) return std::nullopt;
    return call.path.read_input(
        std::string(typed_place) + input_separator + std::to_string(call.path.steps), type);
  }

  bool is_of_interest(const symbolic::Call& /*call*/, Method /*callee*/) const override {
    return false;
  }
  bool stands_in_for(Method callee) const override { return !own_.has(callee->ref.owner); }
  bool looks_into(std::string_view input) const override {
    return is_of_call(input) && std::ranges::count(input, input_separator) < max_input_depth;
  }

  Intent intent_of(const Path& path) const { return intent_.candidate_of(path).intent; }

 private:
  std::unordered_set<Method> no_readers_;
  ReceivedIntent intent_;
  const OwnCode& own_;
};

Invocation invocation_of(Method method, Path& start) {
  Invocation call{method, {start.add_object({method->ref.owner, std::string(receiver_place)})}};
  for (const std::string_view type : dex::Prototype(method->ref.descriptor).parameters)
    call.arguments.push_back(
        type == intent_type
            ? ReceivedIntent::add_to(start)
            : start.read_input(std::to_string(call.arguments.size()), modelled(type)));
  return call;
}

// The values of the variables that the path has tested.
Assignment tested_by(const Path& path) {
  std::map<std::string, Expr> variables;
  for (const Expr& condition : path.conditions) condition.collect(variables);
  Assignment values;
  for (const auto& [name, variable] : variables) values[name] = evaluate(variable, path.values);
  return values;
}

// Only an argument itself is ever made null.
Bindings bindings_of(const Path& path, const Assignment& tested) {
  Bindings bindings;
  for (const auto& [name, value] : tested) {
    const bool is_absence = name.ends_with('?') && !std::get<bool>(value) &&
                            name.find(input_separator) == std::string::npos;
    if (is_of_call(name) && (is_absence || !name.ends_with('?')))
      bindings[replaced(name, {&input_separator, 1}, ".")] = text_of(value);
  }
  for (const auto& [name, input] : path.inputs) {
    if (name == root_of(name) && is_of_call(name) && !input.narrowed_to.empty())
      bindings[name] = dex::java_name(input.narrowed_to);
  }
  return bindings;
}

void add_texts(const Assignment& tested, Callback& callback) {
  const bool is_given_text = callback.method.find("Text") != std::string::npos;
  for (const auto& [name, value] : tested) {
    const auto* text = std::get_if<std::string>(&value);
    const bool is_typed = root_of(name) == typed_place || name.ends_with("getText()") ||
                          (is_given_text && name == "1");
    // The shortest are typed anyway.
    if (text != nullptr && is_typed && text->size() > 1) callback.texts.insert(*text);
  }
}

void add_once(std::vector<PathInput>& inputs, const PathInput& input) {
  if (input != PathInput() && inputs.size() < max_inputs && std::ranges::count(inputs, input) == 0)
    inputs.push_back(input);
}

}  // namespace

ArgumentSolver::ArgumentSolver(std::string package, Program& program, const OwnCode& own,
                               std::size_t count)
    : package_(std::move(package)),
      program_(program),
      own_(own),
      solver_(max_questions),
      bounds_{.steps = std::clamp(all_steps / (count + 1), least_steps, most_steps), .depth = 6} {}

void ArgumentSolver::solve(Method method, Callback& callback) {
  CallbackInputs library(package_, own_);
  Path start;
  const Invocation call = invocation_of(method, start);
  std::vector<PathInput> with_fields;
  execute(std::move(start), {&call, 1}, program_, library, solver_, bounds_, [&](const Path& path) {
    if (path.end == PathEnd::out_of_steps) callback.exhausted_budget = true;
    if (path.end == PathEnd::impossible) return;
    const Assignment tested = tested_by(path);
    add_texts(tested, callback);
    PathInput input{bindings_of(path, tested), library.intent_of(path)};
    add_once(with_fields, input);
    std::erase_if(input.values,
                  [](const auto& each) { return each.first.starts_with(receiver_place); });
    add_once(callback.inputs, input);
  });
  for (const PathInput& input : with_fields) add_once(callback.inputs, input);
}

}  // namespace capuchin::analysis
