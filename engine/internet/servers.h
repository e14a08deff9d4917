#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "internet/answer_sources.h"
#include "internet/google/services.h"
#include "internet/invention/inventor.h"
#include "internet/stub_table.h"
#include "model/events/sequence.h"
#include "model/servers/exchange.h"

namespace capuchin {

// Answers the requests of one phone. The first source that has an answer gives it: those kept with
// the steps, the user's, a real server, Google's services, and invention. Without one, the
// connection is closed, which any server may do.
class Servers {
 public:
  explicit Servers(std::shared_ptr<const AnswerSources> sources);

  // For a fresh install.
  void reset(const Sequence& start);
  // Takes in a fault, or a text that is typed.
  void note(const Event& event);
  Reply answer(const HttpRequest& request);

  // Those since the last call.
  std::vector<Exchange> take_exchanges();
  // Those since the install, in the order of their ranks. A fault's are not among them.
  std::vector<Stub> stubs_used() const;

  Inventor& inventor() { return inventor_; }

 private:
  class Socket;

  Reply usual_reply(const HttpRequest& request, const Endpoint& endpoint, Exchange& exchange,
                    std::vector<Fault>& edits);
  void keep(const HttpRequest& request, const Reply& reply, std::string_view origin);
  Fault take_fault(const std::string& endpoint);

  std::shared_ptr<const AnswerSources> sources_;
  StubTable given_;
  std::vector<Stub> kept_stubs_;
  std::optional<StubTable> kept_;
  Inventor inventor_;
  GoogleServices google_;
  bool invents_ = false;
  std::map<std::string, Fault> faults_;  // by endpoint
  std::set<std::string> inputs_;
  std::vector<Exchange> exchanges_;
  std::vector<Stub> made_;
};

}  // namespace capuchin
