#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <set>

#include "firestore.pb.h"
#include "internet/google/services.h"
#include "internet/invention/values.h"
#include "internet/protocols/session.h"

namespace capuchin {
namespace {

using firestore::Document;
using firestore::ListenResponse;
using firestore::Value;
using Fields = google::protobuf::Map<std::string, Value>;
using Writes = google::protobuf::RepeatedPtrField<firestore::Write>;
using WriteResults = google::protobuf::RepeatedPtrField<firestore::WriteResult>;

template <typename Message>
Message parsed(const std::string& bytes) {
  Message message;
  if (!message.ParseFromString(bytes)) throw ProtocolError("a broken message for Firestore");
  return message;
}

// The map that holds a path such as a.`b c`, which is made if need be, and the last key.
std::pair<Fields*, std::string> place_of(const std::string& path, Fields& root) {
  constexpr int max_depth = 20;  // as in the real one
  static const RE2 part(R"(`([^`]*)`\.?|([^.]+)\.?)");
  re2::StringPiece rest(path);
  Fields* fields = &root;
  std::string quoted;
  std::string plain;
  for (int depth = 0;
       RE2::Consume(&rest, part, &quoted, &plain) && !rest.empty() && depth < max_depth; ++depth)
    fields = (*fields)[quoted + plain].mutable_members()->mutable_fields();
  return {fields, quoted + plain};
}

double number_of(const Value& value) {
  return value.has_integer() ? static_cast<double>(value.integer()) : value.real();
}

void transform(const firestore::Write::Transform& change, const firestore::Time& now,
               Value& value) {
  if (change.has_server_time()) {
    *value.mutable_time() = now;
  } else if (change.increment().has_integer() && !value.has_real()) {
    value.set_integer(
        static_cast<std::int64_t>(static_cast<std::uint64_t>(value.integer()) +
                                  static_cast<std::uint64_t>(change.increment().integer())));
  } else if (change.has_increment()) {
    value.set_real(number_of(value) + number_of(change.increment()));
  } else {
    auto& items = *value.mutable_items()->mutable_values();
    for (const Value& item : (change.has_added() ? change.added() : change.removed()).values()) {
      const auto same =
          std::ranges::find(items, item.SerializeAsString(), &Value::SerializeAsString);
      if (change.has_added() && same == items.end()) *items.Add() = item;
      if (change.has_removed() && same != items.end()) items.erase(same);
    }
  }
}

// The SDK filters, sorts and limits a query's documents itself.
bool selects(const firestore::Target& target, const std::string& name) {
  if (std::ranges::count(target.documents().names(), name) > 0) return true;
  const std::string& parent = target.query().parent();
  const std::string collection = name.substr(0, name.rfind('/'));
  return std::ranges::any_of(target.query().selection().collections(), [&](const auto& each) {
    return each.at_any_depth()
               ? collection.starts_with(parent) && collection.ends_with("/" + each.name())
               : collection == parent + "/" + each.name();
  });
}

}  // namespace

class Listen;

class Documents {
 public:
  // It moves on with each call, since the SDK drops what is no newer than what it has.
  firestore::Time tick() {
    firestore::Time time;
    time.set_seconds(start_seconds + (++ticks_ / 1000));
    time.set_nanos(static_cast<std::int32_t>(ticks_ % 1000) * 1'000'000);
    return time;
  }

  firestore::Time commit(const Writes& writes, WriteResults& results);

  std::map<std::string, Document> all;
  std::vector<std::weak_ptr<Listen>> listens;

 private:
  void update(const firestore::Write& write, const firestore::Time& now,
              firestore::WriteResult& result);

  std::int64_t ticks_ = 0;
};

class Call : public Conversation {
 public:
  explicit Call(std::shared_ptr<Documents> documents) : documents_(std::move(documents)) {}

 protected:
  void send(const google::protobuf::MessageLite& message) {
    outbox.push_back(message.SerializeAsString());
  }

  Documents& documents() { return *documents_; }

 private:
  std::shared_ptr<Documents> documents_;
};

class Listen : public Call {
 public:
  using Call::Call;

  void receive(const std::string& message) override {
    const auto request = parsed<firestore::ListenRequest>(message);
    if (!request.has_added()) {
      targets_.erase(request.removed());
      tell_of_target(Change::REMOVE, request.removed());
      return;
    }
    const firestore::Target& target = targets_[request.added().id()] = request.added();
    tell_of_target(Change::ADD, target.id());
    for (const auto& [name, document] : documents().all) tell_of_document(name, target);
    tell_of_target(Change::CURRENT, target.id());
    tell_of_target(Change::NONE, std::nullopt);
  }

  void tell_of(const std::set<std::string>& names) {
    for (const auto& [id, target] : targets_) {
      for (const std::string& name : names) tell_of_document(name, target);
    }
    tell_of_target(Change::NONE, std::nullopt);
  }

 private:
  using Change = ListenResponse::TargetChange;

  void tell_of_target(Change::Kind kind, std::optional<int> target) {
    ListenResponse response;
    Change& change = *response.mutable_target_change();
    change.set_kind(kind);
    if (target) change.add_targets(*target);
    if (kind == Change::CURRENT || kind == Change::NONE) {
      *change.mutable_read() = documents().tick();
      change.set_token(change.read().SerializeAsString());
    }
    send(response);
  }

  void tell_of_document(const std::string& name, const firestore::Target& target) {
    if (!selects(target, name)) return;
    ListenResponse response;
    if (const auto found = documents().all.find(name); found != documents().all.end()) {
      *response.mutable_change()->mutable_document() = found->second;
      response.mutable_change()->add_targets(target.id());
    } else {
      response.mutable_deletion()->set_name(name);
      *response.mutable_deletion()->mutable_read() = documents().tick();
      response.mutable_deletion()->add_targets(target.id());
    }
    send(response);
  }

  std::map<int, firestore::Target> targets_;
};

namespace {

class WriteStream : public Call {
 public:
  using Call::Call;

  void receive(const std::string& message) override {
    const auto request = parsed<firestore::WriteRequest>(message);
    firestore::WriteResponse response;
    response.set_stream("simulated");
    response.set_token("simulated");
    if (!request.writes().empty())
      *response.mutable_committed() =
          documents().commit(request.writes(), *response.mutable_results());
    // An empty request after the first only ends the stream.
    if (!request.writes().empty() || !request.database().empty()) send(response);
  }
};

class Commit : public Call {
 public:
  using Call::Call;

  void receive(const std::string& message) override {
    firestore::CommitResponse response;
    *response.mutable_committed() = documents().commit(
        parsed<firestore::CommitRequest>(message).writes(), *response.mutable_results());
    send(response);
  }
};

class BatchGet : public Call {
 public:
  using Call::Call;

  void receive(const std::string& message) override {
    const auto request = parsed<firestore::BatchGetRequest>(message);
    for (const std::string& name : request.names()) {
      firestore::BatchGetResponse response;
      *response.mutable_read() = documents().tick();
      if (documents().all.contains(name)) {
        *response.mutable_found() = documents().all.at(name);
      } else {
        response.set_missing(name);
      }
      send(response);
    }
  }
};

}  // namespace

void Documents::update(const firestore::Write& write, const firestore::Time& now,
                       firestore::WriteResult& result) {
  Document given = write.update();
  Document& stored = all[given.name()];
  stored.set_name(given.name());
  if (!stored.has_created()) *stored.mutable_created() = now;
  *stored.mutable_updated() = now;
  if (!write.has_mask()) *stored.mutable_fields() = given.fields();
  for (const std::string& path : write.mask().paths()) {
    const auto [from, key] = place_of(path, *given.mutable_fields());
    Fields& to = *place_of(path, *stored.mutable_fields()).first;
    to.erase(key);
    if (from->contains(key)) to[key] = from->at(key);
  }
  for (const firestore::Write::Transform& change : write.transforms()) {
    const auto [fields, key] = place_of(change.path(), *stored.mutable_fields());
    Value& value = (*fields)[key];
    if (value.kind_case() == Value::KIND_NOT_SET) value.Clear();  // it was of a kind not named here
    transform(change, now, value);
    *result.add_transformed() = value;
  }
}

firestore::Time Documents::commit(const Writes& writes, WriteResults& results) {
  firestore::Time now = tick();
  std::set<std::string> changed;
  for (const firestore::Write& write : writes) {
    firestore::WriteResult& result = *results.Add();
    *result.mutable_updated() = now;
    if (write.has_update()) update(write, now, result);
    all.erase(write.deleted());
    changed.insert(write.has_update() ? write.update().name() : write.deleted());
  }
  for (const std::weak_ptr<Listen>& each : listens) {
    if (const auto listen = each.lock()) listen->tell_of(changed);
  }
  return now;
}

Reply answer_for_firestore(const HttpRequest& request, std::shared_ptr<Documents>& documents) {
  if (!documents) documents = std::make_shared<Documents>();
  Reply reply{.headers = {{"Content-Type", "application/grpc"}}};
  if (request.target.ends_with("/Listen")) {
    const auto listen = std::make_shared<Listen>(documents);
    documents->listens.push_back(listen);
    reply.conversation = listen;
  } else if (request.target.ends_with("/Write")) {
    reply.conversation = std::make_shared<WriteStream>(documents);
  } else if (request.target.ends_with("/Commit")) {
    reply.conversation = std::make_shared<Commit>(documents);
  } else if (request.target.ends_with("/BatchGetDocuments")) {
    reply.conversation = std::make_shared<BatchGet>(documents);
  } else {
    reply.end = Reply::End::closed;
  }
  return reply;
}

}  // namespace capuchin
