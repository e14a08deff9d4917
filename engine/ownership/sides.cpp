#include "ownership/sides.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "dex/access.h"
#include "dex/descriptor.h"
#include "model/code/app_code.h"
#include "ownership/libraries.h"
#include "ownership/weights.h"

namespace capuchin::ownership {
namespace {

using Node = CodeGraph::Node;
using Cost = MinCut::Cost;
using Kind = CodeGraph::Use::Kind;
using InOrder = std::map<std::string, Node>;  // by `place_in_order`

constexpr Cost certain = 1'000'000;

// R8 hands out names in the order of the original ones: a to z, A to Z, a0, b0, and so on.
std::string place_in_order(std::string_view name) {
  std::string place;
  while (!name.empty()) {
    const std::string_view segment = name.substr(0, name.find_first_of(".$"));
    place += static_cast<char>(segment.size());
    for (const char letter : std::string(segment.rbegin(), segment.rend()))
      place += letter >= 'A' ? static_cast<char>(letter ^ ('a' - 'A')) : letter;
    name.remove_prefix(std::min(segment.size() + 1, name.size()));
  }
  return place;
}

bool is_renamed(std::string_view class_name) {
  constexpr std::size_t longest_new_name = 2;
  const std::string_view name = simple_name(class_name);
  return name.substr(0, name.find('$')).size() <= longest_new_name ||
         is_obfuscated_package(package_of(class_name));
}

Cost leaning_of(const CodeGraph::Piece& piece) {
  const auto some = [](int count) { return std::min(count, 4); };
  const Clues& clues = piece.clues;
  // The words in these are the names of fields and of constants, or fill tables.
  const std::string_view method = piece.method->ref.name;
  const Cost words = method == "toString" || method == "<clinit>"
                         ? 0
                         : weight::text * some(clues.texts) + weight::word * some(clues.words) +
                               weight::foreign_text * some(clues.foreign_texts);
  return words + weight::own_name * some(clues.own_names) +
         weight::own_resource * some(clues.own_resources) +
         weight::likely_resource * some(clues.likely_resources) +
         weight::address * some(clues.addresses) -
         weight::library_resource * some(clues.library_resources) -
         weight::library_name * some(clues.library_names) -
         weight::complaint * some(clues.complaints) - weight::any_piece;
}

// The range of indices whose values have the greatest sum. Empty if none is positive.
std::pair<std::ptrdiff_t, std::ptrdiff_t> best_run(const std::vector<Cost>& values) {
  std::pair<std::ptrdiff_t, std::ptrdiff_t> run;
  Cost best = 0;
  Cost sum = 0;
  for (std::ptrdiff_t start = 0, at = 0; at < std::ssize(values); ++at) {
    if (sum <= 0) std::tie(start, sum) = std::pair(at, 0);
    sum += values[at];
    if (sum > best) std::tie(best, run) = std::pair(sum, std::pair(start, at + 1));
  }
  return run;
}

class Sides {
 public:
  Sides(const CodeGraph& graph, const std::vector<dex::ClassDef>& classes,
        const std::vector<std::string>& packages)
      : graph_(graph),
        classes_(classes),
        named_{packages},
        is_kept_(classes.size()),
        package_of_(classes.size()),
        cut_(graph.node_count) {}

  std::vector<bool> choose() && {
    weigh_names();
    for (const CodeGraph::Piece& piece : graph_.pieces) weigh_piece(piece);
    weigh_uses();
    std::vector<bool> is_own = reached(MinCut(cut_).solve());
    if (weigh_run_of_packages(is_own)) is_own = reached(std::move(cut_).solve());
    return is_own;
  }

 private:
  bool is_class(Node node) const { return node < classes_.size(); }
  bool is_merged(Node node) const { return is_class(node) && !graph_.variants[node].empty(); }
  bool is_synthetic(Node node) const {
    return (classes_[node].access & dex::access::is_synthetic) != 0;
  }

  Cost leaning_of_name(std::string_view name) const {
    if (named_.owns(name)) return certain;
    return is_known_library(name) ? -certain : -weight::unknown_name;
  }

  void tie_in_order(const auto& nodes, Cost cost) {
    const Node* previous = nullptr;
    for (const auto& [place, node] : nodes) {
      if (previous != nullptr) cut_.tie(*previous, node, cost);
      previous = &node;
    }
  }

  void weigh_names() {
    std::map<std::string, InOrder> packages;
    for (Node node = 0; node < classes_.size(); ++node) {
      const std::string name = dex::java_name(classes_[node].type);
      packages[std::string(package_of(name))][place_in_order(simple_name(name))] = node;
      is_kept_[node] = !is_renamed(name) && !is_synthetic(node);
      if (is_kept_[node]) cut_.lean(node, leaning_of_name(name));
      if (is_kept_[node] && named_.owns(name)) seeds_.push_back(node);
      for (const auto& [variant, each] : graph_.variants[node])
        cut_.tie(node, each, weight::part_of_merged_class);
      tie_in_order(graph_.variants[node], weight::next_variant);
    }
    weigh_packages(packages);
  }

  void weigh_packages(const std::map<std::string, InOrder>& packages) {
    InOrder renamed;
    for (const auto& [name, members] : packages) {
      // With -repackageclasses there is one for all, in which only the order of classes tells.
      if (is_obfuscated_package(name) && members.size() * 2 > classes_.size()) {
        tie_in_order(members, weight::next_class);
        continue;
      }
      const Node package = cut_.add_node();
      for (const auto& [place, member] : members) {
        package_of_[member] = package;
        cut_.tie(package, member,
                 is_merged(member) ? weight::merged_class_in_package : weight::class_in_package);
      }
      if (is_obfuscated_package(name)) {
        renamed[place_in_order(name)] = package;
      } else {
        cut_.lean(package, leaning_of_name(name));
      }
    }
    tie_in_order(renamed, weight::next_package);
    for (const auto& [place, package] : renamed) renamed_packages_.push_back(package);
    if (renamed.empty()) return;
    // Or else a run near either end would cost less if it reached that end.
    cut_.lean(renamed_packages_.front(), -weight::next_package);
    cut_.lean(renamed_packages_.back(), -weight::next_package);
  }

  void weigh_piece(const CodeGraph::Piece& piece) {
    cut_.lean(piece.node, leaning_of(piece));
    if (piece.clues.own_names + piece.clues.own_resources > 0) seeds_.push_back(piece.node);
    for (const Variant variant : piece.variants) {
      cut_.tie(piece.node, graph_.variants[piece.owner].at(variant),
               piece.variants.size() == 1 ? weight::case_of_variant : weight::part_of_merged_class);
    }
    if (!piece.variants.empty()) return;
    const bool is_static = (piece.method->access & dex::access::is_static) != 0;
    Cost tie = is_static ? weight::static_method : weight::instance_method;
    if (is_merged(piece.owner)) tie = weight::part_of_merged_class;
    cut_.tie(piece.node, piece.owner, is_kept_[piece.owner] ? certain : tie);
  }

  void weigh_uses() {
    std::vector<Cost> users(graph_.node_count);
    for (const CodeGraph::Use& use : graph_.uses)
      users[use.used] += use.kind != Kind::names ? 1 : 0;
    for (const auto& [user, used, kind] : graph_.uses) {
      if (is_merged(used)) continue;
      if (kind == Kind::names) {
        cut_.link(user, used, 0, weight::library_names);
      } else if (kind == Kind::makes) {
        const bool is_lambda = !is_class(used) || is_synthetic(used);
        const Cost pull = is_lambda ? weight::app_makes_lambda : weight::app_makes;
        cut_.link(user, used, pull / users[used], weight::library_makes);
      } else {
        cut_.link(user, used, weight::app_calls / users[used], weight::library_calls);
      }
    }
  }

  // Only the app uses the app's code, so all of it can be reached from where there is no doubt.
  std::vector<bool> reached(const std::vector<bool>& is_own) const {
    std::vector<std::vector<Node>> next(graph_.node_count);
    const auto lead = [&](Node from, Node to) {
      if (is_own[from] && is_own[to]) next[from].push_back(to);
    };
    for (const CodeGraph::Use& use : graph_.uses) lead(use.user, use.used);
    for (const CodeGraph::Piece& piece : graph_.pieces) {
      for (const Variant variant : piece.variants)
        lead(graph_.variants[piece.owner].at(variant), piece.node);
      if (!piece.variants.empty()) continue;
      lead(piece.owner, piece.node);
      lead(piece.node, piece.owner);
    }
    std::vector<bool> found(graph_.node_count);
    for (std::vector<Node> pending = seeds_; !pending.empty();) {
      const Node node = pending.back();
      pending.pop_back();
      if (found[node] || !is_own[node]) continue;
      found[node] = true;
      pending.insert(pending.end(), next[node].begin(), next[node].end());
    }
    return found;
  }

  // The app's packages were neighbours in the alphabet, so their new names are one run. Returns
  // whether there is one.
  bool weigh_run_of_packages(const std::vector<bool>& is_own) {
    // A package is worth having if a quarter of it is the app's already.
    std::map<Node, Cost> gain;
    for (const CodeGraph::Piece& piece : graph_.pieces) {
      if (!is_merged(piece.owner)) gain[package_of_[piece.owner]] += is_own[piece.node] ? 3 : -1;
    }
    std::vector<Cost> gains;
    gains.reserve(renamed_packages_.size());
    for (const Node package : renamed_packages_) gains.push_back(gain[package]);
    const auto [begin, end] = best_run(gains);
    if (begin == end) return false;

    constexpr std::ptrdiff_t near = 6;
    std::map<Node, std::ptrdiff_t> distances;
    for (std::ptrdiff_t at = 0; at < std::ssize(renamed_packages_); ++at) {
      distances[renamed_packages_[at]] = std::max({begin - at, at + 1 - end, std::ptrdiff_t{0}});
      if (begin <= at && at < end) cut_.lean(renamed_packages_[at], weight::package_in_run);
    }
    for (const CodeGraph::Piece& piece : graph_.pieces) {
      const auto found = distances.find(package_of_[piece.owner]);
      if (found == distances.end() || is_merged(piece.owner)) continue;
      const Cost outside = found->second <= near ? weight::near_run : -weight::far_from_run;
      cut_.lean(piece.node, found->second == 0 ? weight::in_run : outside);
      if (found->second == 0) seeds_.push_back(piece.node);
    }
    return true;
  }

  const CodeGraph& graph_;
  const std::vector<dex::ClassDef>& classes_;
  AppCode named_;
  std::vector<bool> is_kept_;           // by class: whether it has its name, and so is no merger
  std::vector<Node> package_of_;        // by class; 0 if it tells nothing
  std::vector<Node> renamed_packages_;  // in order
  std::vector<Node> seeds_;
  MinCut cut_;
};

}  // namespace

std::vector<bool> choose_sides(const CodeGraph& graph, const std::vector<dex::ClassDef>& classes,
                               const std::vector<std::string>& packages) {
  return Sides(graph, classes, packages).choose();
}

}  // namespace capuchin::ownership
