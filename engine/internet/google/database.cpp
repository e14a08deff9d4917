#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <fmt/core.h>

#include <span>

#include "internet/google/services.h"
#include "internet/invention/values.h"
#include "internet/json_text.h"

namespace capuchin {

// The data of Firebase's Realtime Database.
class Tree {
 public:
  using Path = std::vector<std::string>;

  Json at(const Path& path) const {
    const Json* node = &root_;
    for (const std::string& key : path) {
      if (!node->contains(key)) return nullptr;
      node = &node->at(key);
    }
    return *node;
  }

  void set(const Path& path, const Json& value) { put(root_, path, resolved(value, at(path))); }

 private:
  // The server fills in timestamps and increments.
  static Json resolved(const Json& value, const Json& old) {
    if (!value.is_object()) return value;
    if (const auto special = value.find(".sv"); special != value.end()) {
      Json step = special->is_object() ? special->value("increment", Json()) : Json();
      if (!step.is_number()) return start_seconds * 1000;
      if (!old.is_number()) return step;
      return old.is_number_float() || step.is_number_float()
                 ? Json(old.get<double>() + step.get<double>())
                 : Json(static_cast<std::int64_t>(old.get<std::uint64_t>() +
                                                  step.get<std::uint64_t>()));
    }
    Json whole = Json::object();
    for (const auto& [key, part] : value.items())
      whole[key] = resolved(part, old.contains(key) ? old.at(key) : Json());
    return whole;
  }

  static void put(Json& node, std::span<const std::string> path, Json value) {
    if (path.empty()) {
      node = std::move(value);
      return;
    }
    if (!node.is_object()) node = Json::object();
    put(node[path.front()], path.subspan(1), std::move(value));
    if (node[path.front()].empty()) node.erase(path.front());
  }

  Json root_;
};

namespace {

Tree::Path path_of(const std::string& text) {
  constexpr std::size_t max_depth = 32;  // as in the real one
  Tree::Path path = absl::StrSplit(text, '/', absl::SkipEmpty());
  path.resize(std::min(path.size(), max_depth));
  return path;
}

// Each query gets all the data at its path, which the SDK then filters and sorts.
class DatabaseSocket : public Conversation {
 public:
  DatabaseSocket(std::shared_ptr<Tree> tree, std::string_view host) : tree_(std::move(tree)) {
    const Json greeting{{"ts", start_seconds * 1000}, {"v", "5"}, {"h", host}, {"s", "simulated"}};
    outbox.push_back(text_of({{"t", "c"}, {"d", {{"t", "h"}, {"d", greeting}}}}));
  }

  // A long message comes in parts, after their number. A 0 only keeps the socket open.
  void receive(const std::string& message) override {
    if (parts_left_ == 0 && absl::SimpleAtoi(message, &parts_left_)) return;
    parts_ += message;
    if (parts_left_ > 0) --parts_left_;
    if (parts_left_ > 0) return;
    const Json whole = json_in(std::exchange(parts_, {}));
    const Json::json_pointer body("/d/b");
    if (!whole.contains(body) || !whole.at(body).is_object()) return;
    const Json result = perform(text_at(whole.at("d"), "a"), whole.at(body));
    send({{"r", whole.at("d").value("r", Json())}, {"b", {{"s", "ok"}, {"d", result}}}});
  }

 private:
  void send(const Json& data) { outbox.push_back(text_of({{"t", "d"}, {"d", data}})); }

  void tell(const std::string& path, const Json& tag) {
    Json update{{"p", path}, {"d", tree_->at(path_of(path))}};
    if (!tag.is_null()) update["t"] = tag;
    send({{"a", "d"}, {"b", update}});
  }

  Json perform(const std::string& action, const Json& body) {
    const std::string path = text_at(body, "p");
    const Json data = body.value("d", Json());
    const std::pair query(path, body.value("t", Json()));
    if (action == "g") return tree_->at(path_of(path));
    if (action == "n") std::erase(queries_, query);
    if (action == "q") {
      queries_.push_back(query);
      tell(path, query.second);
    }
    if (action == "p") tree_->set(path_of(path), data);
    if (action == "m") {
      for (const auto& [key, value] : data.items())
        tree_->set(path_of(fmt::format("{}/{}", path, key)), value);
    }
    if (action == "p" || action == "m") {
      for (const auto& [listened, tag] : queries_) tell(listened, tag);
    }
    return Json::object();
  }

  std::shared_ptr<Tree> tree_;
  std::vector<std::pair<std::string, Json>> queries_;  // the path, and the tag if it has one
  std::string parts_;
  std::uint32_t parts_left_ = 0;
};

}  // namespace

Reply answer_for_database(const HttpRequest& request, std::shared_ptr<Tree>& tree) {
  if (!tree) tree = std::make_shared<Tree>();
  return {.conversation = std::make_shared<DatabaseSocket>(tree, request.host())};
}

}  // namespace capuchin
