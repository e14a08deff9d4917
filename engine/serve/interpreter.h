#pragma once

#include <map>
#include <string>

#include "serve/command.h"
#include "serve/shell_syntax.h"

namespace capuchin::serve {

Commands all_commands();

// The phone's shell. It knows only the commands of this folder, and never starts a program.
class Interpreter {
 public:
  Interpreter(const Service& service, Streams streams);

  // Returns its exit status.
  int run(std::string_view line);

  bool has_exited() const { return has_exited_; }

 private:
  void run_redirected(const SimpleCommand& command, Streams streams);
  void run_words(Words words, const Streams& streams);
  std::string value_of(std::string_view word) const;

  const Service& service_;
  Streams streams_;
  Commands commands_;
  std::map<std::string, std::string> variables_;
  int status_ = 0;
  bool has_exited_ = false;
};

}  // namespace capuchin::serve
