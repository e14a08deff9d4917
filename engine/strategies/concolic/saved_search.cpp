#include "formats/binary.h"
#include "strategies/concolic/search.h"

namespace capuchin {
namespace {

// A move has no variables but its coordinates and its text.
void add_values(auto& list, int number, symbolic::Assignment& values) {
  std::pair<std::map<std::string, std::int32_t>, std::map<std::string, std::string>> plain;
  for (const auto& [name, value] : values) {
    if (const auto* coordinate = std::get_if<std::int32_t>(&value)) plain.first[name] = *coordinate;
    if (const auto* text = std::get_if<std::string>(&value)) plain.second[name] = *text;
  }
  list(number, plain);
  if (!list.reads) return;
  values.insert(plain.first.begin(), plain.first.end());
  values.insert(plain.second.begin(), plain.second.end());
}

struct SavedTask {
  Search::Task task;
  std::size_t expansion = 0;

  void fields(auto& list) {
    list(1, expansion);
    add_values(list, 2, task.values);
    list(3, task.goal);
    list(4, task.is_promising);
    list(5, task.repeats);
  }
};

struct SavedExpansion {
  std::size_t start = 0;
  std::vector<Move> earlier_moves;
  symbolic::Assignment earlier_values;
  Move move;
  PathTree paths;

  void fields(auto& list) {
    list(1, start);
    list(2, earlier_moves);
    add_values(list, 3, earlier_values);
    list(4, move);
    list(5, paths);
  }
};

}  // namespace

struct Search::Saved {
  Search& search;
  std::vector<Sequence> starts;
  std::vector<SavedExpansion> expansions;
  std::vector<SavedTask> tasks;

  void fields(auto& list) {
    list(1, starts);
    list(2, expansions);
    list(3, tasks);
    list(4, search.ways_taken_);
    list(5, search.times_asked_);
  }
};

std::string Search::save() {
  const std::scoped_lock lock(mutex_);
  Saved saved{*this};
  std::unordered_map<const void*, std::size_t> indices;
  const auto keep = [&](const Task& task) {
    const auto& [prefix, move, paths] = *task.expansion;
    if (indices.try_emplace(prefix->start.get(), saved.starts.size()).second)
      saved.starts.push_back(*prefix->start);
    if (indices.try_emplace(task.expansion.get(), saved.expansions.size()).second)
      saved.expansions.push_back(
          {indices.at(prefix->start.get()), prefix->moves, prefix->values, move, paths});
    saved.tasks.push_back({task, indices.at(task.expansion.get())});
  };
  for (const auto& [number, task] : running_) keep(task);
  for (const auto& [turn, task] : tasks_) keep(task);
  return to_binary(saved);
}

void Search::restore(std::string_view saved) {
  Saved state{*this};
  read_binary(saved, state);
  std::vector<std::shared_ptr<const Sequence>> starts;
  starts.reserve(state.starts.size());
  for (Sequence& start : state.starts)
    starts.push_back(std::make_shared<const Sequence>(std::move(start)));
  std::vector<std::shared_ptr<Expansion>> expansions;
  for (const SavedExpansion& each : state.expansions) {
    require_sound(each.start < starts.size(), "search");
    const Prefix prefix{starts[each.start], each.earlier_moves, std::nullopt, each.earlier_values};
    expansions.push_back(
        std::make_shared<Expansion>(std::make_shared<const Prefix>(prefix), each.move, each.paths));
  }
  for (auto& [task, expansion] : state.tasks) {
    require_sound(expansion < expansions.size(), "search");
    task.expansion = expansions[expansion];
    add(std::move(task));
  }
}

}  // namespace capuchin
