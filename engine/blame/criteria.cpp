#include "blame/criteria.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "dex/descriptor.h"

namespace capuchin::blame {
namespace {

// A call that could run more methods than this belongs to a framework, such as one of coroutines.
constexpr std::size_t max_targets = 6;

// HotSpot's message names what was done with the null.
bool fails_on_null(const dex::Instruction& instruction, std::string_view message) {
  using enum dex::Op;
  const auto says = [&](std::string_view what) { return message.starts_with(what); };
  const std::string_view name = instruction.member.name;
  switch (instruction.op) {
    case instance_get:
      return says(fmt::format("Cannot read field \"{}\"", name));
    case instance_put:
      return says(fmt::format("Cannot assign field \"{}\"", name));
    case array_get:
      return says("Cannot load from");
    case array_put:
      return says("Cannot store to");
    case array_length:
      return says("Cannot read the array length");
    case monitor_enter:
      return says("Cannot enter");
    default:
      return instruction.has_receiver() && says("Cannot invoke") &&
             message.substr(0, message.find('(')).ends_with(fmt::format(".{}", name));
  }
}

bool fails_to_cast(const dex::Instruction& instruction, std::string_view message) {
  return instruction.op == dex::Op::check_cast &&
         message.find(fmt::format(" cannot be cast to class {} ",
                                  dex::java_name(instruction.text))) != std::string_view::npos;
}

// The branches that decided for a block. None if the method always comes to it.
Sites guards_of(const Site& site, const Execution& execution) {
  const Body& body = *site.body;
  std::vector<bool> is_bound(body.code.blocks.size());  // to come to the site
  is_bound[site.block] = true;
  const auto is_marked = [&](dex::BlockId block) -> bool { return is_bound[block]; };
  for (std::vector<dex::BlockId> open{site.block}; !open.empty();) {
    const dex::BlockId block = open.back();
    open.pop_back();
    for (const dex::BlockId before : body.predecessors[block]) {
      if (is_bound[before] || !std::ranges::all_of(body.code.blocks[before].successors, is_marked))
        continue;
      is_bound[before] = true;
      open.push_back(before);
    }
  }
  Sites guards;
  for (const dex::BlockId block : body.code.layout) {
    const std::optional<Site> branch = branch_of(body, block);
    const auto was_taken = [&](dex::BlockId next) {
      return is_bound[next] && execution.entered(body, next);
    };
    if (branch && !is_bound[block] &&
        std::ranges::any_of(body.code.blocks[block].successors, was_taken))
      guards.push_back(*branch);
  }
  return guards;
}

class Finder {
 public:
  Finder(const Thrown& thrown, Execution& execution)
      : thrown_(thrown), execution_(execution), program_(execution.program()) {}

  std::vector<Criterion> find() {
    const std::span<const StackFrame> frames = thrown_.frames;
    const auto top = std::ranges::find(frames, true, &StackFrame::in_apk);
    if (top == frames.end()) return {};
    for (auto frame = top + 1; frame != frames.end() && frame->in_apk; ++frame) {
      const Sites calls = execution_.sites_of(*frame, &*(frame - 1));
      if (calls.empty()) break;
      callers_.insert(callers_.begin(), calls.front());
    }
    if (top == frames.begin()) {
      add_failure_among(execution_.sites_of(*top, nullptr));
    } else {
      for (const Site& call : execution_.sites_of(*top, &*(top - 1))) add_arguments(call);
    }
    return std::move(found_);
  }

 private:
  void add_failure_among(const Sites& sites) {
    const std::string type = dex::descriptor_of(thrown_.class_name);
    const std::string& message = thrown_.message;
    const bool is_null = type == "Ljava/lang/NullPointerException;";
    // R8 throws null where it has seen that a check must fail.
    const bool threw_null = is_null && message.starts_with("Cannot throw exception");
    const auto is_throw = [&](const Site& site) {
      return threw_null ? site->op == dex::Op::throw_exception
                        : site->op == dex::Op::invoke_direct && site->member.name == "<init>" &&
                              program_.hierarchy().is_subtype(type, site->member.owner);
    };
    if (const auto made = std::ranges::find_if(sites, is_throw); made != sites.end()) {
      add_guards(*made, !threw_null);
      return;
    }
    for (const Site& site : sites) {
      if (is_null && message.starts_with("Cannot ")) {
        if (fails_on_null(*site, message)) add_value(site, 0);
      } else {
        add_if_it_fails(site, type);
      }
    }
  }

  void add_if_it_fails(const Site& site, std::string_view type) {
    using enum dex::Op;
    if (type == "Ljava/lang/ArithmeticException;") {
      if ((site->op == divide || site->op == remainder) && site->operands.size() == 2)
        add_value(site, 1);
    } else if (type == "Ljava/lang/ArrayIndexOutOfBoundsException;") {
      if (site->op != array_get && site->op != array_put) return;
      add_value(site, 0);
      add_value(site, 1);
    } else if (type == "Ljava/lang/NegativeArraySizeException;") {
      if (site->op == new_array) add_value(site, 0);
    } else if (type == "Ljava/lang/ClassCastException;") {
      if (fails_to_cast(*site, thrown_.message))
        found_.push_back({site, 0, callers_, Aspect::type});
    } else if (site->op == invoke_static) {
      add_if_failed_check(site);
    }
  }

  // Kotlin's checks take their own frames off the stack.
  void add_if_failed_check(const Site& call) {
    const Method check = program_.method_of(call->member);
    if (check == nullptr || !execution_.entered(check)) return;
    const Body& body = *program_.body_of(check);
    const auto has_failed = [&](dex::BlockId block) {
      const std::vector<dex::Instruction>& all = body.code.blocks[block].instructions;
      return execution_.entered(body, block) && !all.empty() &&
             (all.back().op == dex::Op::throw_exception || execution_.failed_call(body, block));
    };
    if (has_failed(body.entry())) {
      add_guards(call, false);
    } else if (std::ranges::any_of(body.code.layout, has_failed) && !call->operands.empty()) {
      add_value(call, 0);
    }
  }

  // The nearest test made the code throw. Those further out only led there.
  void add_guards(Site site, bool also_remote) {
    bool is_remote = false;
    for (CallStack callers = callers_;;) {
      const Sites guards = guards_of(site, execution_);
      for (const Site& guard : guards) {
        for (std::size_t i = 0; i < guard->operands.size(); ++i)
          found_.push_back({guard, i, callers, Aspect::value, is_remote});
      }
      is_remote = is_remote || !guards.empty();
      if (callers.empty() || (is_remote && !also_remote)) return;
      site = callers.back();
      callers.pop_back();
      const std::size_t targets = dex::is_invoke(site->op) ? program_.targets_of(*site).size() : 1;
      if (targets > max_targets) return;
      if (targets > 1 && !std::exchange(is_remote, true))
        found_.push_back({site, 0, callers, Aspect::type});
    }
  }

  void add_arguments(const Site& call) {
    for (std::size_t i = 0; i < call->operands.size(); ++i) {
      const bool holds = i == 0 && call->has_receiver() && is_container(call->member.owner);
      found_.push_back({call, i, callers_, holds ? Aspect::contents : Aspect::value});
    }
  }

  void add_value(const Site& use, std::size_t operand) {
    found_.push_back({use, operand, callers_});
  }

  const Thrown& thrown_;
  Execution& execution_;
  Program& program_;
  CallStack callers_;  // of the innermost frame of the APK
  std::vector<Criterion> found_;
};

}  // namespace

std::vector<Criterion> criteria_of(const Thrown& thrown, Execution& execution) {
  return Finder(thrown, execution).find();
}

bool is_container(std::string_view type) {
  constexpr auto starts = std::to_array<std::string_view>(
      {"Ljava/util/", "Ljava/lang/", "Landroid/util/", "Landroid/os/Bundle;",
       "Landroid/os/BaseBundle;", "Landroid/content/ContentValues;", "Lorg/json/"});
  return std::ranges::any_of(starts, [&](std::string_view each) { return type.starts_with(each); });
}

}  // namespace capuchin::blame
