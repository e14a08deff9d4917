#include "internet/servers.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <ranges>
#include <utility>

#include "internet/faults.h"
#include "internet/real/real_servers.h"

namespace capuchin {
namespace {

using Part = RequestMatcher::Part;
using Test = RequestMatcher::Test;

// An app may ask without end.
constexpr std::size_t max_exchanges = 1000;
constexpr std::size_t max_kept_answers = 500;

Reply reply_of(const Stub& stub) {
  return {stub.status, stub.headers, stub.body, stub.delay_millis};
}

}  // namespace

// Each message is answered like a request. So is the socket's opening, with an empty one.
class Servers::Socket : public Conversation {
 public:
  Socket(Servers& servers, const HttpRequest& opening)
      : servers_(servers),
        request_{std::string(websocket_method), opening.address, opening.target} {
    Socket::receive("");
  }

  void receive(const std::string& message) override {
    constexpr int max_answers = 20;  // an app may answer each of them in turn
    if (++answers_ > max_answers) return;
    request_.body = message;
    const Reply reply = servers_.answer(request_);
    if (reply.end == Reply::End::whole && reply.status == least_http_status)
      outbox.push_back(reply.body);
  }

 private:
  Servers& servers_;
  HttpRequest request_;
  int answers_ = 0;
};

Servers::Servers(std::shared_ptr<const AnswerSources> sources)
    : sources_(std::move(sources)), given_(sources_->stubs), inventor_(sources_) {}

void Servers::reset(const Sequence& start) {
  given_.forget_uses();
  kept_stubs_ = start.answers.stubs();
  kept_.emplace(kept_stubs_);
  inventor_.reset();
  google_ = {};
  invents_ = start.device.provisions.invented_answers;
  faults_.clear();
  inputs_.clear();
  exchanges_.clear();
  made_.clear();
}

void Servers::note(const Event& event) {
  if (event.kind == EventKind::type)
    inputs_.insert(absl::AsciiStrToLower(absl::StripAsciiWhitespace(event.text)));
  if (event.kind != EventKind::server) return;
  if (event.text == all_endpoints) faults_.clear();
  faults_[event.text] = event.fault;
}

Fault Servers::take_fault(const std::string& endpoint) {
  auto found = faults_.find(endpoint);
  if (found == faults_.end()) found = faults_.find(std::string(all_endpoints));
  if (found == faults_.end()) return {};
  Fault& fault = found->second;
  return fault.kind == Fault::Kind::overtaken ? std::exchange(fault, {}) : fault;
}

Reply Servers::answer(const HttpRequest& request) {
  const Endpoint endpoint = endpoint_of(request, inputs_);
  const Fault fault = take_fault(endpoint.name);
  Exchange exchange{.endpoint = endpoint.name, .met_fault = true};
  std::optional<Reply> reply = reply_for(fault);
  if (!reply) {
    std::vector<Fault> edits;
    reply = usual_reply(request, endpoint, exchange, edits);
    if (exchange.source != AnswerSource::none && !is_telemetry(request) &&
        request.method != websocket_method)
      exchange.faults =
          std::make_shared<std::vector<Fault>>(faults_for(request, endpoint, *reply, edits));
    exchange.met_fault = apply(fault, *reply);
  }
  if (exchange.met_fault && fault.kind != Fault::Kind::slow) inventor_.note_fault();
  if (exchanges_.size() < max_exchanges) exchanges_.push_back(std::move(exchange));
  return std::move(*reply);
}

Reply Servers::usual_reply(const HttpRequest& request, const Endpoint& endpoint, Exchange& exchange,
                           std::vector<Fault>& edits) {
  const Stub* stub = kept_ ? kept_->answer(request) : nullptr;
  if (stub == nullptr) stub = given_.answer(request);
  if (stub != nullptr) {
    const bool is_invented = stub->origin == invented_origin;
    exchange.source = is_invented ? AnswerSource::invented : AnswerSource::given;
    if (!is_invented) exchange.origin = stub->origin;
    return reply_of(*stub);
  }
  if (sources_->real_servers && sources_->real_servers->takes(request)) {
    Reply reply = sources_->real_servers->pass_on(request);
    exchange.source = AnswerSource::real;
    keep({request.method, request.address, sources_->real_servers->redacted(request.target)},
         sources_->real_servers->without_secrets(reply), "recorded");
    return reply;
  }
  if (std::optional<Reply> reply = invents_ ? google_.answer(request) : std::nullopt) {
    if (reply->end != Reply::End::closed)
      exchange.source =
          holds_the_teams_data(request) ? AnswerSource::invented : AnswerSource::built_in;
    return std::move(*reply);
  }
  if (request.opens_websocket()) {
    exchange.source = AnswerSource::built_in;
    return {.conversation = std::make_shared<Socket>(*this, request)};
  }
  std::optional<Invention> made = inventor_.answer(request, endpoint, invents_);
  if (!made) return {.end = Reply::End::closed};
  exchange.source = made->source;
  exchange.origin = made->origin;
  edits = std::move(made->edits);
  keep(request, made->reply, invented_origin);
  return std::move(made->reply);
}

// A request that is made again gets its answers in their order, and then the last one for ever.
void Servers::keep(const HttpRequest& request, const Reply& reply, std::string_view origin) {
  if (reply.end != Reply::End::whole) return;
  Stub stub{.origin = std::string(origin),
            .rank = static_cast<std::uint32_t>(INT32_MAX + made_.size()),
            .request = {{Part::method, Test::equals, request.method},
                        {Part::address, Test::equals, request.address},
                        target_matcher(request.target)},
            .times = 1,
            .status = reply.status,
            .headers = reply.headers,
            .body = reply.body};
  const auto latest_first = std::views::reverse(made_);
  const auto last = std::ranges::find(latest_first, stub.request, &Stub::request);
  if (last != latest_first.end() && last->body == stub.body) {
    last->times = last->times.value_or(0) + 1;
  } else if (made_.size() < max_kept_answers) {
    made_.push_back(std::move(stub));
  }
}

std::vector<Exchange> Servers::take_exchanges() { return std::exchange(exchanges_, {}); }

std::vector<Stub> Servers::stubs_used() const {
  std::vector<Stub> all = kept_ ? kept_->used() : std::vector<Stub>();
  std::ranges::move(given_.used(), std::back_inserter(all));
  for (auto each = made_.begin(); each != made_.end(); ++each) {
    Stub& stub = all.emplace_back(*each);
    stub.body = without_marks(std::move(stub.body));
    if (std::ranges::count(each + 1, made_.end(), stub.request, &Stub::request) == 0)
      stub.times.reset();
  }
  return all;
}

}  // namespace capuchin
