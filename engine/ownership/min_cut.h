#pragma once

#include <cstdint>
#include <vector>

namespace capuchin::ownership {

// Puts each node on the app's side or on the libraries', so that the costs of the wishes that are
// not met add up to the least. That is a minimum cut, found by Dinic's method.
class MinCut {
 public:
  using Node = std::uint32_t;
  using Cost = std::int64_t;

  explicit MinCut(Node node_count) : leaning_(node_count) {}

  Node add_node();
  // A positive cost is paid if the node is a library's, and a negative one if it is the app's.
  void lean(Node node, Cost cost) { leaning_[node] += cost; }
  // `forward` is paid if only `from` is the app's, and `backward` if only `to` is.
  void link(Node from, Node to, Cost forward, Cost backward);
  void tie(Node first, Node second, Cost cost) { link(first, second, cost, cost); }

  // Whether each node is the app's. Of equal cuts, it is the one with the fewest such nodes.
  std::vector<bool> solve() &&;

 private:
  // The arcs 2n and 2n + 1 are each other's reverse.
  struct Arc {
    Node to = 0;
    Cost room = 0;
  };

  void list_arcs();
  bool find_levels();
  void drain(Node start);

  std::vector<Cost> leaning_;  // what is left to flow out of a node; if negative, into it
  std::vector<Arc> arcs_;
  std::vector<std::uint32_t> arcs_by_node_;
  std::vector<std::uint32_t> first_arc_;  // by node, into `arcs_by_node_`
  std::vector<std::uint32_t> next_arc_;   // likewise: the first that may still be of use
  std::vector<std::uint32_t> level_;      // 0 for a node that no flow can reach
};

}  // namespace capuchin::ownership
