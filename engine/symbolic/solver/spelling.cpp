#include "symbolic/solver/spelling.h"

#include <algorithm>
#include <optional>
#include <vector>

namespace capuchin::symbolic {
namespace {

constexpr std::int32_t max_letters = 64;

bool has_text(const Expr& expr) {
  return expr.sort() == Sort::string || std::ranges::any_of(expr.operands(), has_text);
}

class Spelling {
 public:
  explicit Spelling(const Assignment& values) : values_(values) {}

  Expr rewritten(const Expr& expr) {
    const std::vector<Expr>& parts = expr.operands();
    if (parts.empty()) return expr;
    if (parts[0].operation() == Operation::variable && parts[0].sort() == Sort::string)
      return stand_in(expr).value_or(expr);
    std::vector<Expr> others;
    others.reserve(parts.size());
    for (const Expr& part : parts) others.push_back(rewritten(part));
    return expr.operation() == Operation::convert ? others[0].converted(expr.sort())
                                                  : Expr::of(expr.operation(), std::move(others));
  }

  // Z3 does better with the text itself, as long as only its length matters.
  bool is_needed() const {
    return std::ranges::any_of(texts_, [](const auto& each) {
      return each.second.number || !each.second.letters.empty();
    });
  }

  std::vector<Expr> bounds() const {
    std::vector<Expr> all;
    const auto keep = [&](const Expr& variable, std::int32_t least, std::int32_t most) {
      all.push_back(both(!less(variable, Expr(least)), !less(Expr(most), variable)));
    };
    for (const auto& [name, text] : texts_) {
      if (text.length) keep(*text.length, 0, max_letters);
      for (const auto& [index, letter] : text.letters) keep(letter, '!', '~');
    }
    return all;
  }

  Assignment written(const Assignment& answer) const {
    Assignment values = values_;
    for (const auto& [name, parts] : texts_) {
      auto& text = std::get<std::string>(values.at(name));
      const auto whole = [&](const Expr& part) {
        return std::get<std::int32_t>(evaluate(part, answer));
      };
      if (parts.number) {
        text = text_of(evaluate(*parts.number, answer));
        continue;
      }
      if (parts.length) text.resize(static_cast<std::size_t>(whole(*parts.length)), '1');
      for (const auto& [index, letter] : parts.letters) {
        if (index < text.size()) text[index] = static_cast<char>(whole(letter));
      }
    }
    return values;
  }

 private:
  struct Parts {
    std::optional<Expr> number;
    std::optional<Expr> length;
    std::map<std::size_t, Expr> letters;
  };

  std::optional<Expr> stand_in(const Expr& use) {
    Expr variable = Expr::variable(std::to_string(use.hash()), evaluate(use, values_));
    Parts& parts = texts_[use.operands()[0].name()];
    if (use.operation() == Operation::convert) return parts.number = variable;
    if (use.operation() == Operation::length) return parts.length = variable;
    const std::optional<std::int32_t> index = use.operands().back().as<std::int32_t>();
    if (use.operation() != Operation::char_at || !index) return std::nullopt;
    parts.letters.emplace(static_cast<std::size_t>(*index), variable);
    return variable;
  }

  const Assignment& values_;
  std::map<std::string, Parts> texts_;
};

}  // namespace

bool satisfy_spelt_out(std::span<const Expr> conditions, Solver& solver, Assignment& values) {
  Spelling spelling(values);
  std::vector<Expr> plain;
  for (const Expr& condition : conditions) plain.push_back(spelling.rewritten(condition));
  if (!spelling.is_needed() || has_text(plain.back())) return false;
  // What is left out here is checked below.
  std::erase_if(plain, has_text);
  const std::vector<Expr> bounds = spelling.bounds();
  plain.insert(plain.begin(), bounds.begin(), bounds.end());

  Assignment answer = values;
  if (solver.satisfy(plain, answer) != Solution::found) return false;
  Assignment found = spelling.written(answer);
  for (auto& [name, value] : found) {
    if (!std::holds_alternative<std::string>(value)) value = answer.at(name);
  }
  if (!std::ranges::all_of(conditions, [&](const Expr& each) { return holds(each, found); }))
    return false;
  values = std::move(found);
  return true;
}

}  // namespace capuchin::symbolic
