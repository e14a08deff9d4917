#include "serve/interpreter.h"

#include <re2/re2.h>

#include <memory>

#include "base/text.h"
#include "device/wire/channel.h"

namespace capuchin::serve {
namespace {

constexpr int not_found = 127;

std::function<std::string()> reading(std::string text) {
  return
      [left = std::make_shared<std::string>(std::move(text))] { return std::exchange(*left, {}); };
}

// What is kept has the bound of the storage.
std::function<void(std::string_view)> keeping(std::string& text) {
  return [&text](std::string_view more) {
    if (text.size() + more.size() > Storage::capacity) throw Error("No space left on device");
    text += more;
  };
}

}  // namespace

Commands all_commands() {
  Commands all;
  for (Commands some : {activity_commands(), file_commands(), package_commands(), screen_commands(),
                        status_commands()})
    all.merge(some);
  return all;
}

Interpreter::Interpreter(const Service& service, Streams streams)
    : service_(service), streams_(std::move(streams)), commands_(all_commands()) {
  for (const std::string& name : service.without) commands_.erase(name);
}

int Interpreter::run(std::string_view line) {
  try {
    const std::vector<SimpleCommand> commands = parse_line(line);
    std::string piped;
    bool skips = false;
    for (std::size_t index = 0; index < commands.size() && !has_exited_; ++index) {
      const Joint joint = commands[index].joint;
      if (joint != Joint::pipe)
        skips = joint != Joint::always && (joint == Joint::if_passed) != (status_ == 0);
      if (skips) continue;
      Streams streams = streams_;
      if (joint == Joint::pipe) streams.read = reading(std::exchange(piped, {}));
      if (index + 1 < commands.size() && commands[index + 1].joint == Joint::pipe) {
        streams.out = keeping(piped);
        streams.stays = [](int /*millis*/) {
          return false;
        };  // a pipe's commands run one after another
      }
      run_redirected(commands[index], std::move(streams));
    }
  } catch (const ChannelBroken&) {
    throw;
  } catch (const Error& error) {
    streams_.err(fmt::format("sh: {}\n", error.what()));
    status_ = 1;
  }
  return status_;
}

void Interpreter::run_redirected(const SimpleCommand& command, Streams streams) {
  Storage& storage = service_.phone.storage();
  std::map<std::string, std::string> written;
  for (const auto& [sign, target] : command.redirections) {
    const std::string path = value_of(target);
    if (sign == "<") {
      const std::optional<std::string> content = storage.read(path);
      if (!content) throw Error(path + ": No such file or directory");
      streams.read = reading(*content);
      continue;
    }
    auto& stream = sign.starts_with('2') ? streams.err : streams.out;
    if (target.starts_with('&')) {
      stream = target == "&2" ? streams.err : streams.out;
    } else {
      stream = keeping(written[path] = sign.ends_with(">>") ? storage.read(path).value_or("") : "");
    }
  }
  Words words;
  for (const std::string& word : command.words) words.push_back(value_of(word));
  run_words(std::move(words), streams);
  for (auto& [path, content] : written) storage.write(path, std::move(content));
}

void Interpreter::run_words(Words words, const Streams& streams) {
  const int before = std::exchange(status_, 0);
  std::string name;
  for (std::string value; !words.empty(); words.erase(words.begin())) {
    if (RE2::FullMatch(words.front(), R"((\w+)=((?s).*))", &name, &value)) {
      variables_[name] = value;
    } else if (words.front() != "export" && words.front() != "exec") {
      break;
    }
  }
  if (words.empty()) return;
  name = words.front();
  Call call(service_.phone, {words.begin() + 1, words.end()}, streams);
  if (name == "exit") {
    has_exited_ = true;
    status_ = call.has_more() ? call.next_number("the status") : before;
  } else if (!commands_.contains(name)) {
    streams.err(fmt::format("sh: {}: inaccessible or not found\n", name));
    status_ = not_found;
  } else {
    try {
      commands_.at(name)(call);
      status_ = call.status;
    } catch (const ChannelBroken&) {
      throw;
    } catch (const Error& error) {
      streams.err(fmt::format("{}: {}\n", name, error.what()));
      status_ = 1;
    }
  }
}

std::string Interpreter::value_of(std::string_view word) const {
  return expanded(word, [this](const std::string& name) {
    if (name == "?") return std::to_string(status_);
    return variables_.contains(name) ? variables_.at(name) : "";
  });
}

}  // namespace capuchin::serve
