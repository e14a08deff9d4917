#include "translate/passes/redirects.h"

#include <sstream>

#include "dex/access.h"

namespace capuchin::translate {

Redirects::Redirects(std::string_view text) {
  std::istringstream lines{std::string(text)};
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line.substr(0, line.find('#')));
    std::string from;
    std::string to;
    if (!(words >> from)) continue;
    words >> to;
    const std::size_t dot = from.find('.');
    const std::size_t bracket = from.find('(', dot);
    const std::size_t new_dot = to.find('.');
    if (from.find(')', bracket) == std::string::npos || new_dot == std::string::npos ||
        from[dot + 1] == '<') {
      throw Error(fmt::format("this is no redirect of a method: {}", line));
    }
    const std::string owner = fmt::format("L{};", from.substr(0, dot));
    by_name_.emplace(from.substr(dot + 1, bracket - dot - 1),
                     Rule{.owner = owner,
                          .descriptor = from.substr(bracket),
                          .descriptor_with_receiver = "(" + owner + from.substr(bracket + 1),
                          .new_owner = fmt::format("L{};", to.substr(0, new_dot)),
                          .new_name = to.substr(new_dot + 1)});
  }
}

void Redirects::apply(dex::Code& code, const dex::Hierarchy& hierarchy) const {
  for (dex::Block& block : code.blocks) {
    for (dex::Instruction& instruction : block.instructions) {
      if (dex::is_invoke(instruction.op)) apply(instruction, hierarchy);
    }
  }
}

void Redirects::apply(dex::Instruction& call, const dex::Hierarchy& hierarchy) const {
  const auto [first, last] = by_name_.equal_range(call.member.name);
  for (auto each = first; each != last; ++each) {
    const Rule& rule = each->second;
    if (rule.descriptor != call.member.descriptor) continue;
    // The platform may lack the method, which is one reason to redirect it.
    const std::optional<dex::Declaration> found = hierarchy.resolve(call.member);
    if (call.member.owner != rule.owner && !(found && found->member.owner == rule.owner) &&
        (found || !hierarchy.is_subtype(call.member.owner, rule.owner))) {
      continue;
    }
    // The replacement could only call the override again.
    const bool is_final = found && (found->access & dex::access::is_final) != 0;
    if (call.op == dex::Op::invoke_super && !is_final) return;
    call.member = {rule.new_owner, rule.new_name,
                   call.has_receiver() ? rule.descriptor_with_receiver : rule.descriptor};
    call.op = dex::Op::invoke_static;
    return;
  }
}

}  // namespace capuchin::translate
